// Programs that print the files or the input that they are given.
import { unlessUnreadable } from "../../system/errors.ts";
import type { Call } from "../call.ts";
import type { Filter, Sweep } from "../effects.ts";
import { excerpt, filtered } from "../filters.ts";
import { isUnknown, reworked, show, UNKNOWN } from "../marks.ts";
import { Options } from "../options.ts";
import type { Program } from "../program.ts";
import { HARMLESS_LENGTH } from "../shell/parameters.ts";
import { allFilesBut } from "../sweeps.ts";

const contentOf = (call: Call, files: string[]): string =>
  files.length > 0 ? files.map((file) => call.read(file)).join("") : call.stdin;

/** A script that only prints, deletes or substitutes, and so writes no file and runs nothing. */
const PLAIN_SED_STEP =
  /^(?:(?:\d+|\$|\/[^/]*\/)(?:,\+?(?:\d+|\$|\/[^/]*\/))?)?(?:!?[pdq]|s([/|#,])(?:(?!\1)[^\\]|\\.)*\1(?:(?!\1)[^\\]|\\.)*\1[gIip\d]*)$/;
/** As `s/=.*/ /`, which leaves the names and no value. */;
export const HIDES_VALUES = /^s(.)(?:\^?\\?\(\[\^=\]\S{1,2}?\\?\))?=\.[*+]\$?\1(?:\\1)?[^&\\]*\1g?p?$/;

/** What one step does to the lines, where it plainly selects, drops or replaces some. */
function filterOfSed(step: string, syntax: Filter["syntax"], isQuiet: boolean): Filter[] {
  const [pattern = "", ...rest] = step.replace(/^s/, "").slice(1).split(step.replace(/^s/, "").charAt(0));
  const patterns = [pattern];
  if (!PLAIN_SED_STEP.test(step) || !/^s?\W/.test(step) || step.startsWith("$") || pattern.endsWith("\\")) return [];
  if (isQuiet) return rest.length <= 2 && /^g?p$/.test(rest.at(-1) ?? "") ? [{ patterns, syntax }] : [];
  if (step.startsWith("s"))
    return [
      {
        patterns,
        syntax,
        replacement: rest[0] ?? "",
        replacesAll: rest[1]?.includes("g"),
        ignoresCase: /i/i.test(rest[1] ?? ""),
      },
    ];
  return rest.join() === "d" ? [{ patterns, syntax, inverts: true }] : [];
}

function sed(call: Call): string {
  // BSD sed takes the backup suffix as a word of its own.
  const args = call.args
    .filter((arg, at) => arg !== "" || !/^-\w*[iI]$/.test(call.args[at - 1] ?? ""))
    .map((arg) => arg.replace(/^(-[nErsz]*i).+/, "$1"));
  const options = new Options(args, "-e --expression -f --file -l");
  const hasScriptOption = options.has("-e --expression -f --file");
  const files = options.operands.slice(hasScriptOption ? 0 : 1);
  const scripts = hasScriptOption ? options.values("-e --expression") : options.operands.slice(0, 1);
  const steps = scripts.flatMap((script) => script.slice(0, 2000).split(/[;\n]/)).map((step) => step.trim());
  const isPlain = !options.has("-f --file") && scripts.every((script) => script.length < 2000 && !isUnknown(script));
  if (!isPlain || !steps.every((step) => PLAIN_SED_STEP.test(step))) call.mayWrite();

  const syntax: Filter["syntax"] = options.has("-E -r") ? "extended" : "basic";
  const [, letter, operand = ""] = /^[\d$]*([erw]) (.+)/.exec(scripts.at(-1) ?? "") ?? [];
  if (letter === "w") call.file("overwrite", operand);
  const added = letter === "e" ? call.script(operand) : letter === "r" ? call.read(operand) : "";
  if (options.has("-i -I --in-place")) {
    const [, dropped] = (steps.length === 1 && /^\/((?:[^/\\]|\\.)+)\/d$/.exec(steps[0] ?? "")) || [];
    const keeps = dropped ? { patterns: [dropped], syntax, inverts: true } : undefined;
    call.file(/^(?:1,\$)?d$/.test(scripts.at(-1) ?? "") ? "truncate" : "edit", files, { isAuthored: true, keeps });
    return "";
  }
  const input = contentOf(call, files);
  if (steps.some((step) => HIDES_VALUES.test(step))) return UNKNOWN;
  const filters =
    options.has("-n") && steps.length > 1 ? [] : steps.flatMap((step) => filterOfSed(step, syntax, options.has("-n")));
  return reworked(filters.reduce((text, filter) => filtered(call, text, filter), input) + added);
}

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
  const input = contentOf(call, files);
  if (/^(?:[\w.$]*\s*\|\s*)?(?:keys|keys_unsorted|length|type|empty)(?:\[\])?$/.test(filter)) return UNKNOWN;
  const [usesEnvironment, name] = /(?:\$ENV|(?<![\w."$])env)\b(?:\.(\w+))?/.exec(filter) ?? [];
  const variables = !usesEnvironment ? [] : name ? call.shell.scope.get(name) : [call.shell.environment()];
  return reworked([filter === "." ? input : excerpt(call, input), ...pairs, ...variables].join(""));
}

function cut(call: Call): string {
  const options = call.options("-d --delimiter -f --fields -c -b");
  const input = contentOf(call, options.operands);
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
  const input = contentOf(call, options.operands);
  return /^\d+$/.test(options.value("-c --bytes") ?? "") && Number(options.value("-c --bytes")) <= HARMLESS_LENGTH
    ? UNKNOWN
    : input;
}

function uniq(call: Call): string {
  const [from, to] = call.options("-f -s -w").operands;
  call.file("overwrite", to);
  return contentOf(call, from ? [from] : []);
}

function base64(call: Call): string {
  const options = call.options("-w --wrap -b -o");
  const input = contentOf(call, options.operands);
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
