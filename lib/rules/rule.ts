export interface Rule {
  /** Deny what is irreversible and has a plain alternative. Ask where a user may well mean it. */
  verdict: "deny" | "ask";
  about: string;
  /** The advice in an objection. Every command in backticks here passes the guard. */
  instead: string;
  /** Examples, which the tests judge in a project with uncommitted work. The manual shows the first that is stopped. */
  stops: string[];
  passes: string[];
}
