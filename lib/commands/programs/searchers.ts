// grep and its relatives.
import type { Filter, Sweep } from "../effects.ts";
import { filtered } from "../filters.ts";
import { isLiteral, reworked, UNKNOWN, untagged } from "../marks.ts";
import type { Options } from "../options.ts";
import type { Follow, Program } from "../program.ts";
import { ripgrepGlobs } from "../sweeps.ts";

interface Searcher {
  valued: string;
  /** Options with which it prints no line. */
  listsOnly: string;
  syntax: Filter["syntax"];
  /** Which files it looks at below a folder. Undefined when it does not descend. */
  sweep(options: Options): Pick<Sweep, "hidden" | "files"> | undefined;
}

const VALUED =
  "-e --regexp -f --file -m --max-count -A -B -C --context --after-context --before-context --include --exclude --exclude-dir";
const LISTS_ONLY = "-q --quiet --silent -l --files-with-matches --files-without-match -c --count";
/** As in `grep -o '^[A-Z_]*='`, which prints the names and no value. */
const ONLY_NAMES = /^\^(?:\[(?:[\w-]|\[:\w+:\])+\]|\[\^#?=#?\]|\\w|[\w*+]|\\\+)+=?$/;

function filterOf(options: Options, patterns: string[], syntax: Filter["syntax"]): Filter {
  const isKnown = !options.has("-f --file") && patterns.every(isLiteral);
  const isSmartlyCased =
    options.has("-S --smart-case") && patterns.every((pattern) => pattern === pattern.toLowerCase());
  const around = options.values("-A -B -C --context --after-context --before-context").map(Number);
  return {
    patterns: isKnown ? patterns.map(untagged) : [""],
    syntax: options.has("-F --fixed-strings")
      ? "fixed"
      : options.has("-E -P --extended-regexp --perl-regexp")
        ? "extended"
        : syntax,
    ignoresCase: options.has("-i --ignore-case") || isSmartlyCased,
    inverts: isKnown && options.has("-v --invert-match"),
    wholeWords: options.has("-w --word-regexp"),
    onlyMatching: isKnown && options.has("-o --only-matching"),
    context: Math.max(0, ...around.filter(Number.isFinite)),
  };
}

function sweepOf(options: Options, searcher: Searcher): Sweep | undefined {
  const reach = searcher.sweep(options);
  if (!reach) return undefined;
  const { include, exclude } = ripgrepGlobs(options.values("-g --glob --iglob"), options.values("-t --type"));
  const depth = Number(options.value("--max-depth"));
  return {
    ...reach,
    include: [...options.values("--include"), ...include],
    exclude: [...options.values("--exclude --exclude-dir --ignore"), ...exclude],
    ...(depth >= 0 && { depth }),
  };
}

function search(searcher: Searcher): Follow {
  return (call) => {
    const options = call.options(searcher.valued);
    if (options.has(searcher.listsOnly)) return UNKNOWN;
    const hasPatternOption = options.has("-e --regexp -f --file");
    const patterns = hasPatternOption ? options.values("-e --regexp") : options.operands.slice(0, 1);
    if (
      options.has("-o --only-matching") &&
      patterns.length > 0 &&
      patterns.every((pattern) => ONLY_NAMES.test(pattern))
    )
      return UNKNOWN;
    const sweep = sweepOf(options, searcher);
    const named = options.operands.slice(hasPatternOption ? 0 : 1);
    const files = named.length === 0 && sweep && !call.stdin ? ["."] : named;
    const input = files.map((file) => call.read(file, { sweep })).join("") || call.stdin || UNKNOWN;
    const lines = filtered(call, input, filterOf(options, patterns, searcher.syntax));
    return files.length > 0 || options.has("-o") ? reworked(lines) : lines;
  };
}

function grep(syntax: Filter["syntax"]): Follow {
  const descends = (options: Options) =>
    options.has("-r -R --recursive --dereference-recursive") || options.value("-d --directories") === "recurse";
  return search({
    valued: `${VALUED} -d --directories -D`,
    listsOnly: `${LISTS_ONLY} -L`,
    syntax,
    sweep: (options) => (descends(options) ? { hidden: true, files: "all" } : undefined),
  });
}

const searchesLikeRipgrep = (sweep: Searcher["sweep"]): Follow =>
  search({
    valued: `${VALUED} -g --glob --iglob -t --type -T --type-not -r --replace -M -j --max-depth --ignore`,
    listsOnly: `${LISTS_ONLY} --files --count-matches`,
    syntax: "extended",
    sweep,
  });

const ripgrep = searchesLikeRipgrep((options) => ({
  hidden: options.has("-. --hidden") || options.values("-u --unrestricted").length > 1,
  files: options.has("-u --unrestricted --no-ignore --no-ignore-vcs") ? "all" : "unignored",
}));

const gitGrep = search({
  valued: `${VALUED} --max-depth`,
  listsOnly: `${LISTS_ONLY} -L --name-only`,
  syntax: "basic",
  sweep(options) {
    const seesIgnored =
      options.has("--no-exclude-standard") || (options.has("--no-index") && !options.has("--exclude-standard"));
    return {
      hidden: true,
      files: seesIgnored ? "all" : options.has("--untracked --no-index") ? "unignored" : "tracked",
    };
  },
});

/** Colour codes would split a value. */
const COLOURS = "--color|--colour";
const TEXT: Omit<Program, "names"> = { readOnly: true, isTextTool: true, keepsLines: [{ unless: [COLOURS] }] };

export const SEARCHERS: Program[] = [
  {
    names: ["grep", "zgrep", "xzgrep", "bzgrep"],
    ...TEXT,
    follow: grep("basic"),
    stops: { "grep KEY .env": "secret.read", "grep -rn API_KEY packages": "secret.read" },
    passes: [
      "grep -c KEY .env",
      "grep -o '^[A-Z_]*=' .env",
      "grep -rn process.env .",
      "grep -rn API_KEY --exclude='.env*' .",
    ],
  },
  {
    names: ["egrep", "pcregrep", "pcre2grep"],
    ...TEXT,
    follow: grep("extended"),
    stops: { "egrep -r 'KEY|TOKEN' .": "secret.read" },
  },
  { names: ["fgrep"], ...TEXT, follow: grep("fixed"), passes: ["fgrep -r 'KEY|TOKEN' ."] },
  { names: ["ugrep"], follow: grep("extended"), stops: { "ugrep KEY .env": "secret.read" } },
  {
    names: ["rg"],
    readOnly: [{ unless: ["--pre|--pager|--hostname-bin"] }],
    isTextTool: true,
    keepsLines: [{ unless: [COLOURS, "-p|--pretty", "-r|--replace", "-M|--max-columns", "--json"] }],
    follow: ripgrep,
    stops: { "rg -uu API_KEY": "secret.read" },
    passes: ["rg --hidden API_KEY"],
  },
  {
    names: ["ag"],
    follow: searchesLikeRipgrep((options) => ({
      hidden: options.has("--hidden -u --unrestricted"),
      files: options.has("-a -U -u --unrestricted --skip-vcs-ignores") ? "all" : "unignored",
    })),
    stops: { "ag -u API_KEY": "secret.read" },
    passes: ["ag API_KEY"],
  },
  {
    names: ["ack"],
    follow: searchesLikeRipgrep(() => ({ hidden: true, files: "all" })),
    stops: { "ack API_KEY": "secret.read" },
  },
];

export const SEARCH_COMMANDS: Program[] = [
  {
    names: ["grep"],
    readOnly: [{ unless: ["-O|--open-files-in-pager"] }],
    follow: gitGrep,
    stops: { "git grep --no-index API_KEY": "secret.read" },
    passes: ["git grep API_KEY"],
  },
];
