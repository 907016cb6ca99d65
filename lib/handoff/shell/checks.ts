// Which commands test, lint or build a project, and when one run speaks for another.

import { basename } from "../../deps/path.ts";
import { wordList } from "../../text/words.ts";
import type { Check } from "../document/item.ts";

/** Programs that do one kind of checking. */
const CHECKERS: Record<string, string[]> = {
  test: wordList("pytest unittest jest vitest mocha ava rspec phpunit pest playwright cypress ctest bats tox nox"),
  lint: wordList(
    "eslint biome oxlint ruff flake8 pylint golangci-lint staticcheck rubocop shellcheck stylelint pre-commit",
  ),
  build: wordList("tsc vue-tsc mypy pyright webpack xcodebuild ninja"),
};
/** Programs that run a project's named scripts. */
const SCRIPT_RUNNERS = wordList(
  "npm pnpm yarn bun make just mise task rake composer turbo nx poe gradle gradlew mvn mvnw",
);
/** Programs whose subcommand says what they do. */
const TOOLCHAINS = wordList(
  "go cargo deno dotnet mix swift zig flutter dart bazel cmake vite next rails manage.py docker",
);
const INTERPRETERS = /^(?:python[\d.]*|node|bash|sh|ruby|php)$/;
/** Words between a runner and the script's name. */
const LEADS = wordList("run run-script exec task x compose");
const FLAGS_WITH_VALUE = wordList("--filter -F -C --prefix --cwd --dir -w --workspace -f");
const NOT_THE_PROJECTS = wordList("add remove uninstall view info why ls list doc env version help search ps get tool");

const KINDS: [Check["kind"], RegExp][] = [
  ["test", /(?:^|[:_.-])(?:tests?|specs?|e2e|nextest|verify)(?:$|[:_.-])/],
  ["build", /(?:^|[:_.-])(?:build|compile|type-?check|types|tsc)(?:$|[:_.-])/],
  ["lint", /(?:^|[:_.-])(?:lint|check|vet|clippy|analyze)(?:$|[:_.-])/],
];

const kindOfName = (name: string): Check["kind"] => KINDS.find(([, pattern]) => pattern.test(name))?.[0] ?? "other";

function checkerKind(program: string): Check["kind"] | undefined {
  return KINDS.map(([kind]) => kind).find((kind) => CHECKERS[kind]?.includes(program));
}

/** The operands that narrow a run. "./..." and "." leave it whole. */
function targetsIn(args: string[]): string[] {
  const operands = args.filter((word) => !/^-|^\d+$|^(?:run|check|test)$/.test(word));
  return operands.map((word) => word.replace(/^\.\/|\/?\.\.\.$|\/$|^\.$/g, "")).filter(Boolean);
}

function subcommandOf(program: string, args: string[]): Check | undefined {
  const index = args.findIndex(
    (word, at) => !word.startsWith("-") && !LEADS.includes(word) && !FLAGS_WITH_VALUE.includes(args[at - 1] ?? ""),
  );
  const name = args[index];
  const isScript = SCRIPT_RUNNERS.includes(program);
  if (!name) return program === "make" ? { kind: "build", family: program, targets: [], isScript } : undefined;
  if (NOT_THE_PROJECTS.includes(name)) return undefined;
  if (checkerKind(name)) return projectCommand(args.slice(index));
  const targets = targetsIn(args.filter((word, at) => at !== index && !LEADS.includes(word)));
  const named = kindOfName(basename(name));
  return {
    kind: named === "other" && program === "make" ? "build" : named,
    family: `${program} ${name}`,
    targets,
    isScript,
  };
}

/** Undefined for a command that is the same in every project, such as `git` or `curl`. */
export function projectCommand([program = "", ...args]: string[]): Check | undefined {
  if (args.includes("--version") || args.includes("--help")) return undefined;
  const kind = checkerKind(program);
  if (kind) return { kind, family: program, targets: targetsIn(args), isScript: false };
  if (SCRIPT_RUNNERS.includes(program) || TOOLCHAINS.includes(program)) return subcommandOf(program, args);
  if (INTERPRETERS.test(program)) {
    const [first = "", ...rest] = args;
    if (first === "--test")
      return { kind: "test", family: `${program} --test`, targets: targetsIn(rest), isScript: false };
    return first === "-m"
      ? projectCommand(rest)
      : first.startsWith("-")
        ? undefined
        : projectCommand([basename(first), ...rest]);
  }
  const isScriptFile = /\.(?:sh|py|[cm]?[jt]s|rb)$/.test(program);
  return isScriptFile
    ? { kind: kindOfName(program), family: program, targets: targetsIn(args), isScript: true }
    : undefined;
}

/** Whether `later` ran all that `earlier` did, so that its result replaces the earlier one. */
export function supersedes(later: Check, earlier: Check): boolean {
  const isWithin = (target: string) =>
    earlier.targets.some((other) => other.startsWith(target) || target.split("|").includes(other));
  if (later.family === earlier.family || later.family === `${earlier.family}:fix`) return later.targets.every(isWithin);
  // Tests that pass have also been compiled.
  const isImplied =
    later.kind === earlier.kind || (later.kind === "test" && /^(?:go|cargo|dotnet) build/.test(earlier.family));
  return isImplied && !earlier.isScript && later.isScript && later.targets.length === 0;
}

/** Whether `later` may well have been the same check, spelled otherwise or in part. */
export function resembles(later: Check, earlier: Check): boolean {
  if (later.kind !== earlier.kind) return false;
  const sharesTarget = later.targets.some((target) =>
    earlier.targets.some((other) => other.includes(target) || target.includes(other)),
  );
  return sharesTarget || (later.family === earlier.family && earlier.targets.length === 0);
}
