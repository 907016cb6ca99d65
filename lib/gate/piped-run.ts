// A pipe hides the tests' exit code. The runner's last words can stand in for it, if nothing else could have failed.
import { simpleCommands } from "../commands/line.ts";
import { listFolder, readObject, readSmallText } from "../system/read-files.ts";
import { asObject, asString } from "../text/json.ts";
import { endsInSuccess } from "../text/test-output.ts";

/** Errors go through the pipe too, or a crash after the summary would not show at the end. */
const PIPE = /^ +(?:2>&1 *\||\|&) *(tail|head) +-(?:n *)?(\d+)\s*$/;
const RUNNER_CONFIG =
  /^(?:package\.json|jest\.config\.|pyproject\.toml|bunfig\.toml|\.coveragerc|conftest\.py)|\.(?:ini|cfg)$/;
/** A coverage threshold, or a hook of pytest's that sets the exit code. */
const FAILS_A_GREEN_RUN = /coverageThreshold|fail.under|--test-coverage-|\.exitstatus *=[^=]/;
const LARGEST_CONFIG = 1_000_000;

/** `head` shows the end only of an output that is shorter than its limit. */
export function showsEnd(pipe: string, output: string): boolean {
  const [, filter, limit] = PIPE.exec(pipe) ?? [];
  // The client drops blank lines at the ends.
  return filter === "tail" || (filter === "head" && output.split("\n").length + 3 < Number(limit));
}

/** The program that a line ends with, if the line gets there only when all before it succeeded. */
function lastProgram(line: string, folder: string): string {
  const commands = simpleCommands(line, folder);
  const words = commands.some(({ hiddenBy }) => hiddenBy) ? [] : (commands.at(-1)?.argv ?? []);
  const program = words.join(" ").replace(/^python[\d.]* -m /, "");
  // In a chain of two such runs, the first one's summary would pass for the last.
  return commands.filter(({ argv }) => argv[0] === words[0]).length === 1 ? program : "";
}

/** A package's test script is followed, unless another script runs after it. */
function runnerOf(command: string, folder: string): string {
  const program = lastProgram(command, folder);
  if (!/^(?:(?:npm|pnpm|yarn) (?:run )?|bun run )test$/.test(program)) return program;
  const scripts = asObject(readObject(`${folder}/package.json`).scripts);
  return scripts.posttest ? "" : lastProgram(asString(scripts.test), folder);
}

function mayFailWhenGreen(command: string, folder: string): boolean {
  const configs = [
    ...listFolder(folder).filter((name) => RUNNER_CONFIG.test(name)),
    "tests/conftest.py",
    "test/conftest.py",
  ];
  const texts = configs.map((name) => readSmallText(`${folder}/${name}`, LARGEST_CONFIG) ?? "");
  return [command, ...texts].some((text) => FAILS_A_GREEN_RUN.test(text));
}

export const summarySaysPassed = (command: string, folder: string, output: string): boolean =>
  endsInSuccess(runnerOf(command, folder), output) && !mayFailWhenGreen(command, folder);
