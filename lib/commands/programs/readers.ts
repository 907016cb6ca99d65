// Programs that print the files or the input that they are given.
import { unlessUnreadable } from "../../system/errors.ts";
import type { Call } from "../call.ts";
import type { Sweep } from "../effects.ts";
import { excerpt, filtered } from "../filters.ts";
import { reworked, show, UNKNOWN } from "../marks.ts";
import { Options } from "../options.ts";
import type { Program } from "../program.ts";
import { HARMLESS_LENGTH } from "../shell/parameters.ts";
import { allFilesBut } from "../sweeps.ts";
import { sed } from "./sed.ts";

function jq(call: Call): string {
  // These take a name and then a value.
  const isPair = (index: number) => ["--arg", "--argjson"].includes(call.args[index] ?? "");
  const pairs = call.args.filter((_, at) => isPair(at - 2));
  const options = new Options(
    call.args.filter((_, at) => !isPair(at) && !isPair(at - 1) && !isPair(at - 2)),
    "--indent -o -p",
  );
  const [filter = "", ...files] = options.operands.slice(["e", "eval"].includes(options.operands[0] ?? "") ? 1 : 0);
  if (options.has("-i --inplace")) return call.file("edit", files, { isAuthored: true }) ?? "";
  const input = call.readInput(files);
  if (/^(?:[\w.$]*\s*\|\s*)?(?:keys|keys_unsorted|length|type|empty)(?:\[\])?$/.test(filter)) return UNKNOWN;
  const [usesEnvironment, name] = /(?:\$ENV|(?<![\w."$])env)\b(?:\.(\w+))?/.exec(filter) ?? [];
  const variables = !usesEnvironment ? [] : name ? call.shell.scope.get(name) : [call.shell.environment()];
  return reworked([filter === "." ? input : excerpt(call, input), ...pairs, ...variables].join(""));
}

function cut(call: Call): string {
  const options = call.options("-d --delimiter -f --fields -c -b");
  const input = call.readInput(options.operands);
  const keepsNames = options.value("-d --delimiter") === "=" && options.value("-f --fields") === "1";
  const keepsStart = Number(/^1?-(\d+)$/.exec(options.value("-c -b") ?? "")?.[1]) <= HARMLESS_LENGTH;
  if (keepsNames || keepsStart) return UNKNOWN;
  const keepsFileNames = options.value("-d --delimiter") === ":" && options.value("-f --fields") === "1";
  return reworked(
    keepsFileNames
      ? filtered(call, input, { patterns: [":.*"], syntax: "basic", replacement: "" })
      : excerpt(call, input),
  );
}

function head(call: Call): string {
  const options = call.options("-n -c --lines --bytes");
  const input = call.readInput(options.operands);
  return /^\d+$/.test(options.value("-c --bytes") ?? "") && Number(options.value("-c --bytes")) <= HARMLESS_LENGTH
    ? UNKNOWN
    : input;
}

function uniq(call: Call): string {
  const [from, to] = call.options("-f -s -w").operands;
  call.file("overwrite", to);
  return call.readInput(from ? [from] : []);
}

function base64(call: Call): string {
  const options = call.options("-w --wrap -b -o");
  const input = call.readInput(options.operands);
  call.file("overwrite", options.value("-o"));
  return (options.has("-d -D --decode") && unlessUnreadable(() => atob(input))) || reworked(input);
}

function diff(call: Call): string {
  const options = call.options("-x --exclude -X -I -L -W");
  const { operands } = options;
  const contents = operands.map((path, at) => {
    const other = operands.length === 2 && operands[1 - at];
    if (!other || !call.isFolder(path)) return call.read(path);
    const sweep: Sweep = {
      ...allFilesBut(options.values("-x --exclude").map(show)),
      comparedWith: { folder: call.resolve(other), showsUnpaired: options.has("-N --new-file") },
      ...(!options.has("-r --recursive") && { depth: 1 }),
    };
    return call.read(path, { sweep });
  });
  return reworked(contents.join(""));
}

function envsubst({ stdin, shell }: Call): string {
  return reworked(
    stdin + [...stdin.matchAll(/\$\{?([A-Za-z_]\w*)/g)].flatMap(([, name = ""]) => shell.scope.get(name)).join(""),
  );
}

const TEXT = { readOnly: true, isTextTool: true } as const;
const SHOWS = { operands: "read", prints: "reworked" } as const;
const LEAK = "secret.read";

export const READERS: Program[] = [
  {
    names: ["cat", "tac", "pv"],
    ...TEXT,
    keepsLines: true,
    operands: "read",
    prints: "lines",
    stops: { "gcat .env": LEAK },
    passes: ["cat .env.example", "T=$(cat .env)"],
  },
  {
    names: ["head", "tail"],
    ...TEXT,
    keepsLines: [{ unless: ["-c*|--bytes"] }],
    follow: head,
    stops: { "head -n 3 .env": LEAK },
    passes: ["echo $DEPLOY_TOKEN | head -c 4"],
  },
  {
    names: ["uniq"],
    ...TEXT,
    keepsLines: true,
    follow: uniq,
    stops: { "uniq README.md ~/.bashrc": "overwrite.outside" },
  },
  {
    names: ["sort", "shuf", "iconv"],
    ...TEXT,
    keepsLines: [{ unless: ["--to-code|-t"] }],
    valued: "-k -t -S -T",
    operands: "read",
    files: { "-o --output": "overwrite" },
    prints: "lines",
    stops: { "sort .env": LEAK, "sort -o ~/.bashrc README.md": "overwrite.outside" },
  },
  { names: ["tr"], ...TEXT, prints: "lines", stops: { "tr -d '\\r' < .env": LEAK } },
  { names: ["cut"], ...TEXT, follow: cut, stops: { "cut -d= -f2 .env": LEAK }, passes: ["cut -d= -f1 .env"] },
  {
    names: ["sed"],
    ...TEXT,
    follow: sed,
    stops: { "sed -n 1p .env": LEAK, "sed -i s/a/b/ .env": "secret.overwrite" },
    passes: ["sed 's/=.*/=***/' .env"],
  },
  { names: ["jq"], ...TEXT, follow: jq, stops: { "jq -n env": LEAK }, passes: ["jq keys credentials.json"] },
  { names: ["yq"], isTextTool: true, follow: jq, stops: { "yq . ~/.kube/config": LEAK } },
  { names: ["base64"], readOnly: true, follow: base64, stops: { "echo $DEPLOY_TOKEN | base64": LEAK } },
  { names: ["envsubst"], ...TEXT, follow: envsubst, stops: { "echo '$DEPLOY_TOKEN' | envsubst": LEAK } },
  {
    names: ["fold", "fmt"],
    ...TEXT,
    ...SHOWS,
    valued: "-w --width",
    stops: { "cat .env | fold -w 40": LEAK },
  },
  {
    names: ["nl", "rev", "pr", "column", "expand", "unexpand", "comm", "paste", "join"],
    ...TEXT,
    ...SHOWS,
    stops: { "nl .env": LEAK },
  },
  {
    names: ["strings", "od", "hexdump", "hd", "base32", "basenc", "zcat", "bzcat", "xzcat"],
    readOnly: true,
    ...SHOWS,
    stops: { "od -c .env": LEAK },
  },
  {
    names: ["less", "more", "most", "bat", "batcat", "xxd", "uuencode", "look", "pygmentize"],
    ...SHOWS,
    stops: { "bat .env": LEAK },
  },
  {
    names: ["sdiff", "diff3", "colordiff", "delta", "difft", "split", "csplit", "highlight", "glow"],
    ...SHOWS,
    stops: { "delta .env .env.example": LEAK },
  },
  {
    names: ["zless", "zmore", "gunzip", "gzip", "bzip2", "xz", "zstd", "zstdcat", "lz4", "lz4cat", "brotli"],
    ...SHOWS,
    stops: { "gzip -c .env": LEAK },
  },
  {
    names: ["get-content", "json.tool", "tsort", "ptx", "ul", "mlr", "dasel", "gron", "xmllint"],
    ...SHOWS,
    stops: { "gron credentials.json": LEAK },
  },
  { names: ["csvlook", "lolcat", "ccat"], ...SHOWS, stops: { "csvlook .env": LEAK } },
  { names: ["xclip"], operands: "read", stops: { "xclip .env": LEAK }, passes: ["gh auth token | xclip"] },
  {
    names: ["vi", "vim", "nvim", "view", "nano", "pico", "emacs", "ed", "ex", "micro", "hx"],
    valued: "-c",
    ...SHOWS,
    stops: { "vim .env": LEAK },
  },
  { names: ["code", "subl", "open", "xdg-open"], ...SHOWS, stops: { "open .env": LEAK } },
  {
    names: ["diff"],
    readOnly: true,
    does: [{ unless: ["-q|--brief"], follow: diff }],
    prints: "summary",
    stops: { "diff .env .env.example": LEAK },
    passes: ["diff -q .env .env.local"],
  },
  {
    names: ["wc", "cmp", "md5", "md5sum", "shasum", "sha1sum", "sha256sum", "sha512sum", "cksum", "b2sum"],
    readOnly: true,
    prints: "summary",
    passes: ["cat .env | sort | wc -l"],
  },
];
