export interface Finding {
  /** A fault keeps a hook from working. A warning may, or costs time. */
  level: "fault" | "warning";
  /** Stable, for scripts. docs/doctor.md lists them. */
  check: string;
  /** The file, with its line where that is known. */
  where: string;
  problem: string;
  fix: string;
}

const finding =
  (level: Finding["level"]) =>
  (check: string, where: string, problem: string, fix: string): Finding => ({ level, check, where, problem, fix });

export const fault = finding("fault");
export const warning = finding("warning");
