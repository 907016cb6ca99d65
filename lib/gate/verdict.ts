import type { Config } from "../config/load.ts";
import { redact, withoutPrivateKeys } from "../secrets/redact.ts";
import { shortText } from "../secrets/short-text.ts";
import { runShell } from "../system/shell.ts";
import { plainText } from "../text/plain.ts";
import { clip, oneLine, plural } from "../text/shorten.ts";
import { tellingLines } from "../text/telling-lines.ts";
import { condense } from "./condense.ts";
import { excerptOf, FAILED_TEST, signatureOf } from "./excerpt.ts";

export interface Failure {
  kind: "failed";
  /** The same for two runs that failed in the same way. */
  signature: string;
  forClaude: string;
  forUser: string;
}

export type Verdict = Failure | { kind: "passed" } | { kind: "undecided"; forUser: string };

/** The shell's codes for a command that is not executable, and for one that it cannot find. */
const CANNOT_START = [126, 127];
/** How task runners say the same under a code of their own. */
const NOTHING_TO_RUN = [
  /^npm (?:error|ERR!) (?:Missing script:|enoent Could not read package\.json).*/im,
  /^.{0,3}ERR_PNPM_(?:NO_SCRIPT|NO_IMPORTER_MANIFEST_FOUND).*/m,
  /^(?:error:? (?:Command|Script) (?:"[^"\n]*" )?not found|Usage Error: Couldn't find a script named|Task not found:).*/m,
  /^g?make: \*\*\* (?:No rule to make target [`'][^'\n]*'\. |\[.*\] Error 127$).*/m,
  /^error: (?:Justfile does not contain recipe|No justfile found|no such command:|Failed to spawn:|deno task couldn't find|could not find `Cargo\.toml`).*/im,
  /^\S*python[\d.]*: No module named .*/m,
  // pnpm, then Poetry and PDM.
  /^\S*sh: .* not found(?=\n.{0,3}ELIFECYCLE)/m,
  /^(?:Command not found: |\[PdmUsageError\]: Command .* is not found).*/m,
  // A project that has no tests yet.
  /^(?:error: No test modules found|No tests found!|No test(?:s| files) found, exiting with code 1|no packages to test$)/m,
  /^(?:=+ )?no tests ran in .*/m,
];

export async function runTests({ command, timeoutSeconds }: Config["gate"], cwd: string): Promise<Verdict> {
  const result = await runShell(command, { cwd, timeoutMs: timeoutSeconds * 1000, withErrors: true });
  const { code } = result;
  if (code === 0) return { kind: "passed" };

  const name = `\`${shortText(command, 200)}\``;
  if (code === undefined) {
    const forUser = `Baton: ${name} timed out after ${plural(timeoutSeconds, "second")} and was stopped, so the changes are untested. Raise gate.timeoutSeconds or set a faster gate.command.`;
    return { kind: "undecided", forUser };
  }

  // Keys go first, because half of one is not recognised.
  const output = redact(condense(withoutPrivateKeys(plainText(result.output))));
  const missing = NOTHING_TO_RUN.map((pattern) => pattern.exec(output)?.[0]).find(Boolean);
  const excerpt = excerptOf(output);
  // One workspace may lack the script while another fails, and Mocha's exit code counts its failures.
  if ((missing || CANNOT_START.includes(code)) && !FAILED_TEST.test(excerpt)) {
    const cause = clip(oneLine(missing ?? tellingLines(output, 1)[0] ?? `exit code ${code}`), 200);
    const forUser = `Baton: could not run ${name} (${cause}), so the changes are untested. Install what is missing, or correct gate.command.`;
    return { kind: "undecided", forUser };
  }

  return {
    kind: "failed",
    signature: signatureOf(excerpt),
    forClaude: [
      `The tests fail after this turn's changes: ${name} exited with code ${code} in ${plainText(cwd)}.`,
      excerpt || "Its output names no cause.",
      "Fix the cause, without weakening the tests. If your changes did not cause this, say so and stop.",
    ].join("\n\n"),
    forUser: [`Baton: ${name} still fails (exit code ${code}).`, ...tellingLines(excerpt, 4)].join("\n"),
  };
}
