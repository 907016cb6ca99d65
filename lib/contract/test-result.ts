// The test gate's last result in each worktree, which the handoff passes on.
import { stateRecords } from "../system/state-records.ts";

export interface TestResult {
  command: string;
  outcome: "passed" | "failed" | "timed-out" | "could-not-run";
  atMs: number;
  /** The failed tests, or for an unknown runner the telling lines. Redacted, new ones first, and at most 20. */
  failing: string[];
}

const results = stateRecords<TestResult>("test-results", 1);

/** `worktree` is the top of the work tree, or without git the project's real path. */
export const lastTestResult = (worktree: string): TestResult | undefined => results.read(worktree);

export const recordTestResult = (worktree: string, result: TestResult): void => results.write(worktree, result);
