import { resolve } from "../../deps/path.ts";
import { asObjects, asString, type JsonObject } from "../../text/json.ts";
import type { ToolCall } from "../../transcript/entry.ts";
import { append, type Progress, type Step } from "./progress.ts";
import { withoutComments } from "./runs.ts";

const MOST_STEPS = 150;
/** In the order in which they say what a call is about. */
const SUBJECTS = ["file_path", "notebook_path", "url", "query", "skill", "description"];
/** The list of tasks is shown by itself. */
const BOOKKEEPING = /^(?:TodoWrite|Task(?:Create|Update|List|Get)|ToolSearch|E(?:nter|xit)PlanMode|AskUserQuestion)$/;

function subjectOf(input: JsonObject): string {
  if (input.pattern) return [input.pattern, input.path ?? input.glob].map(asString).filter(Boolean).join(" in ");
  if (input.command) return withoutComments(asString(input.command));
  return SUBJECTS.map((key) => asString(input[key])).find(Boolean) ?? "";
}

function codeOf(input: JsonObject): string {
  const changes = [input, ...asObjects(input.edits)];
  return changes.map((change) => asString(change.new_string ?? change.content)).join("\n");
}

function folderOf({ cwd, firstCwd }: Progress, command: string): string | undefined {
  const target = command.startsWith("cd ") && /^cd (["']?)([^"'$~;&\n]+?)\1 *(?:&&|;|\n)/.exec(command)?.[2];
  if (target && cwd) return resolve(cwd, target);
  return cwd === firstCwd ? undefined : cwd;
}

export function addStep(progress: Progress, { id, tool, input }: ToolCall, outcome: Step["outcome"]): void {
  if (BOOKKEEPING.test(tool)) return;
  const code = input.file_path ? codeOf(input) : undefined;
  const subject = subjectOf(input);
  const folder = input.file_path ? undefined : folderOf(progress, tool === "Bash" ? subject : "");
  append(progress.steps, { id, tool, subject, folder, at: progress.clock, outcome, code }, MOST_STEPS);
}
