import { runtime } from "../../system/runtime.ts";
import { disables } from "../disabled.ts";
import { flag } from "../setting.ts";

export const features = {
  handoff: flag("Carry work across /clear, compaction and crashes.", true),
  guard: flag("Stop calls that would lose work or leak secrets.", true, (on) => on || undefined),
  undo: flag(
    "Save uncommitted work before each command, so that `baton undo` can bring it back.",
    true,
    (on) => on || undefined,
  ),
  mask: flag("Replace secrets in what tools print, before Claude sees them.", true, (on) => on || undefined),
  format: flag("Format each file that Claude edits, and lint shell scripts.", true),
  gate: flag("Run gate.command when Claude stops after changing files.", true),
  notify: flag("Say when Claude needs you, ends a long turn or hits an API error.", true),
  facts: flag("Tell Claude, at the start of a session, what it cannot see of the project's state.", true),
  autopilot: flag("Hand off, clear and carry on unaided, where installed with --autopilot.", true),
};

export type Feature = keyof typeof features;

/** `BATON_DISABLE=all`, or a list of features, turns them off for one launch of the client. */
export function isEnabled(name: Feature, configured: Record<Feature, boolean>): boolean {
  return configured[name] && !disables(runtime.env("BATON_DISABLE"), name);
}
