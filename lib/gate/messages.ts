// What the gate says. It knows which failures are new, not who caused them, and says no more than that.
import { redact } from "../secrets/redact.ts";
import { shortText } from "../secrets/short-text.ts";
import { plainText } from "../text/plain.ts";
import { plural } from "../text/wording.ts";
import { condense } from "./condense.ts";
import { excerptOf } from "./excerpt.ts";
import type { Failure } from "./failures.ts";
import type { Suite } from "./history.ts";

export interface FailedRun {
  suite: Suite;
  code: number;
  output: string;
  failures: Failure[];
  /** Those that are new. Undefined where there is no earlier result. */
  fresh: Failure[] | undefined;
}

const MOST_NAMES = 20;
const NAMES_FOR_CLAUDE = 10;
const NAMES_FOR_USER = 4;

const commandOf = ({ command }: Suite): string => `\`${shortText(command, 200)}\``;
const nameOf = ({ name }: Failure): string => shortText(name, 200);

function listOf(failures: Failure[], most: number): string[] {
  const names = failures.slice(0, most).map(nameOf).filter(Boolean);
  return failures.length > most ? [...names, `and ${failures.length - most} more`] : names;
}

const bulleted = (failures: Failure[]): string =>
  listOf(failures, NAMES_FOR_CLAUDE)
    .map((name) => `\n- ${name}`)
    .join("");

const newFirst = ({ failures, fresh = [] }: FailedRun): Failure[] => [...new Set([...fresh, ...failures])];

export const namesOf = (run: FailedRun): string[] => newFirst(run).slice(0, MOST_NAMES).map(nameOf).filter(Boolean);

/** The reports of these failures alone, where the runner gave each its own. */
function detailsOf(failures: Failure[], output: string): string {
  const shown = failures.slice(0, NAMES_FOR_CLAUDE);
  const reports = new Set(shown.map(({ report }) => report));
  const text = reports.has("") ? condense(output) : [...reports].join("\n");
  return excerptOf(redact(text)) || "Its output names no cause.";
}

export function failureForClaude({ suite, code, output, failures, fresh }: FailedRun): string {
  const exit = `${commandOf(suite)} exited with code ${code} in ${plainText(suite.place.folder)}.`;
  if (!fresh) {
    return [
      `${exit} Baton has no earlier result for this project, so it cannot tell whether these failures are old:${bulleted(failures)}`,
      detailsOf(failures, output),
      "If they come from your work, fix the cause without weakening the tests. Otherwise leave them, say so and stop. They will not stop you again.",
    ].join("\n\n");
  }
  const old = failures.length - fresh.length;
  const rest = old > 0 && failures[0]?.runner ? ` Also failing, as before this turn: ${plural(old, "test")}.` : "";
  return [
    `New since the last test run:${bulleted(fresh) || " a failure."}`,
    exit + rest,
    detailsOf(fresh, output),
    "Fix the cause, without weakening the tests. If your changes did not cause this, or the user asked for a failing test, say so and stop.",
  ].join("\n\n");
}

export function failureForUser(run: FailedRun): string {
  const { suite, code, failures, fresh } = run;
  const news = !fresh ? "no earlier result to compare with" : fresh.length > 0 ? "a new failure" : "no new failure";
  const opening = `Baton: ${commandOf(suite)} still fails (exit code ${code}), with ${news}.`;
  if (!fresh?.length) return [opening, ...listOf(failures, NAMES_FOR_USER)].join("\n");
  const old = failures.length - fresh.length;
  const rest = old > 0 ? [`Besides ${plural(old, "older failure")}.`] : [];
  return [opening, ...listOf(fresh, NAMES_FOR_USER), ...rest].join("\n");
}

export const couldNotRun = (suite: Suite, cause: string): string =>
  `Baton: could not run ${commandOf(suite)} (${shortText(cause, 200)}), so the changes are untested. ` +
  "Install what is missing, or correct gate.command.";

export const timedOut = (suite: Suite, seconds: number, pause: string): string =>
  `Baton: ${commandOf(suite)} timed out after ${plural(seconds, "second")}, so the changes are untested. ` +
  `The gate will not run it again for ${pause}. Narrow gate.command to the fast tests, such as one folder, ` +
  "or raise gate.timeoutSeconds. Either turns the gate back on.";

export const hungForClaude = (suite: Suite, seconds: number): string =>
  `${commandOf(suite)} was stopped after ${plural(seconds, "second")}, and last took a small part of that. ` +
  "Look for an endless loop or wait in your changes. If they did not cause this, say so and stop.";

export const hungForUser = (suite: Suite, seconds: number): string =>
  `Baton: ${commandOf(suite)} timed out after ${plural(seconds, "second")}, and seems to hang. For an hour the gate ` +
  "waits only briefly for it. If it has become slow, narrow gate.command or raise gate.timeoutSeconds.";
