// Programs that print the files that they are given.
import { join } from "../../deps/path.ts";
import { unlessUnreadable } from "../disk.ts";
import { ANY, DEEP, DOWNLOAD, UNKNOWN, wildcards } from "../marks.ts";
import type { Call, Program, Programs } from "./call.ts";
import { Options } from "./options.ts";

const contentOf = (call: Call, files: string[]): string =>
  files.length > 0 ? files.map((file) => call.read(file)).join("") : call.stdin;

/** Text that was changed on its way through. Only that it came from the network is still known. */
const reworked = (text: string): string => (text.includes(DOWNLOAD) ? DOWNLOAD : UNKNOWN);

/** It prints some of its lines, so its whole input stands for its output. */
const selects =
  (valued = ""): Program =>
  (call) => {
    const options = call.options(valued);
    call.file("overwrite", options.values("-o --output"));
    if (call.name === "uniq") call.file("overwrite", options.operands.splice(1));
    return contentOf(call, options.operands);
  };

const shows =
  (valued = ""): Program =>
  (call) =>
    reworked(contentOf(call, call.options(valued).operands));

const GREP_VALUED =
  "-e --regexp -f --file -m --max-count -A -B -C --context --after-context --before-context --include --exclude --exclude-dir";
const RIPGREP_VALUED = `${GREP_VALUED} -g --glob --iglob -t --type -T --type-not -r --replace -M -j --max-depth --ignore`;

function grep(call: Call): string | undefined {
  const isGrep = call.name.endsWith("grep");
  const options = call.options(isGrep ? `${GREP_VALUED} -d -D` : RIPGREP_VALUED);
  const listsOnly = "-q --quiet --silent -l --files-with-matches --files-without-match -c --count --files";
  if (options.has(isGrep ? `${listsOnly} -L` : listsOnly)) return undefined;
  // As `grep -o '^[A-Z_]*='`, which prints the names and no value.
  if (options.has("-o") && !options.has("-e") && /^\^\[[\w-]+\][*+]=$/.test(options.operands[0] ?? ""))
    return undefined;
  const files = options.operands.slice(options.has("-e --regexp -f --file") ? 0 : 1);
  const names = options.values("--include -g --glob --iglob").filter((glob) => !glob.startsWith("!"));
  for (const folder of files.length > 0 ? files : ["."])
    for (const name of names) call.file("read", join(folder, DEEP, wildcards(name, ANY)));
  const recursive = !isGrep || options.has("-r -R --recursive");
  const skipsSome = names.length > 0 || options.values("--exclude -g --glob").some((glob) => /env|\.\*/.test(glob));
  const seesAll = isGrep
    ? recursive
    : options.values("-u").length > 1 || (options.has("-. --hidden") && options.has("-u --no-ignore --no-ignore-vcs"));
  const patterns = options.has("-e --regexp") ? options.values("-e --regexp") : options.operands.slice(0, 1);
  const searches =
    seesAll && !skipsSome
      ? patterns.flatMap((pattern) => (options.has("-i") ? [pattern, pattern.toUpperCase()] : pattern))
      : undefined;
  call.file("read", files.length === 0 && recursive && !call.stdin ? "." : files, { searches });
  return files.length > 0 || options.has("-o") ? reworked(call.stdin) : call.stdin || UNKNOWN;
}

function sed(call: Call): string {
  // BSD sed takes the backup suffix as a word of its own.
  const args = call.args
    .filter((arg, at) => arg !== "" || !/^-\w*[iI]$/.test(call.args[at - 1] ?? ""))
    .map((arg) => arg.replace(/^(-[nErsz]*i).+/, "$1"));
  const options = new Options(args, "-e --expression -f --file -l");
  const files = options.operands.slice(options.has("-e --expression -f --file") ? 0 : 1);
  const [, letter, operand = ""] = /^[\d$]*([erw]) (.+)/.exec(options.value("-e") ?? options.operands[0] ?? "") ?? [];
  if (letter === "e") call.script(operand);
  else if (letter) call.file(letter === "r" ? "read" : "overwrite", operand);
  if (!options.has("-i -I --in-place")) return reworked(contentOf(call, files));
  call.file(/^(?:1,\$)?d$/.test(options.value("-e") ?? options.operands[0] ?? "") ? "truncate" : "edit", files);
  return "";
}

function jq(call: Call): string {
  // These take a name and then a value.
  const isPair = (index: number) => /^--arg(?:json)?$/.test(call.args[index] ?? "");
  const options = new Options(
    call.args.filter((_, at) => !isPair(at) && !isPair(at - 1) && !isPair(at - 2)),
    "--indent -o -p",
  );
  const files = options.operands.slice(/^(?:e|eval)$/.test(options.operands[0] ?? "") ? 2 : 1);
  return options.has("-i --inplace") ? (call.file("edit", files) ?? "") : reworked(contentOf(call, files));
}

function base64(call: Call): string {
  const options = call.options("-w --wrap -b -o");
  const input = contentOf(call, options.operands);
  return (options.has("-d -D --decode") && unlessUnreadable(() => atob(input))) || reworked(input);
}

function openssl(call: Call): void {
  const after = (option: string) => (call.args.includes(option) ? call.args[call.args.indexOf(option) + 1] : undefined);
  const printsKey = /^(?:rsa|ec|dsa|pkey|pkcs8|pkcs12|enc|base64|aes.*)$/.test(call.args[0] ?? "");
  const isPublic =
    call.args.some((arg) => /^-pub(?:out|in)$/.test(arg)) ||
    (call.args.includes("-noout") && !call.args.includes("-text"));
  if (printsKey && !isPublic) call.file(after("-out") ? "copy" : "read", after("-in"));
  for (const option of ["-out", "-keyout"]) call.file("overwrite", after(option));
}

export const READERS: Programs = {
  "cat tac pv": selects(),
  uniq: selects("-f -s -w"),
  "head tail": selects("-n -c --lines --bytes"),
  "sort shuf iconv": selects("-k -t -o --output -S -T"),
  tr: ({ stdin }) => stdin,
  "less more most bat batcat nl rev strings xxd od hexdump hd base32 basenc uuencode fold fmt pr column expand":
    shows(),
  "sdiff diff3 colordiff delta difft comm paste join split csplit look pygmentize highlight glow": shows(),
  "zcat zless bzcat xzcat gunzip gzip bzip2 xz zstd envsubst get-content json.tool": shows(),
  "unexpand tsort ptx ul lz4 lz4cat zstdcat zmore brotli mlr dasel gron xmllint plutil csvlook lolcat ccat": shows(),
  "vi vim nvim view nano pico emacs ed ex micro hx code subl open xdg-open xclip": shows("-c"),
  cut: shows("-d -f -c -b"),
  "grep egrep fgrep zgrep xzgrep bzgrep pcregrep pcre2grep ugrep rg ag ack": grep,
  sed,
  "jq yq": jq,
  base64,
  openssl,
  sops: (call) => (call.options().has("-d --decrypt") ? shows()(call) : undefined),
  diff: (call) => (call.options().has("-q --brief") ? undefined : shows()(call)),
  "gpg age": (call) => {
    const options = call.options("-r -o -i --output --recipient");
    call.file("overwrite", options.value("-o --output"));
    if (options.has("-c -e -p --symmetric --encrypt")) call.file("copy", options.operands);
  },
};
