import { redact } from "../../secrets/redact.ts";
import { tellingLines } from "../../text/telling-lines.ts";
import { keep, type Mishap, type Moment, type OpenCall, type Progress, REPLY_LENGTH, type Task } from "./progress.ts";
import { PLAN_LENGTH } from "./tools.ts";

const COMMAND_LENGTH = 1000;
const OUTPUT_LENGTH = 200_000;
const TELLING_LINES = 6;
const MOST_TASKS = 200;

function sealTask(task: Task): void {
  task.text = keep(task.text, 1000);
}

function sealCall(call: OpenCall): void {
  call.subject = keep(call.subject, call.tool === "ExitPlanMode" ? PLAN_LENGTH : COMMAND_LENGTH);
  call.todos?.forEach(sealTask);
}

function sealMishap(mishap: Mishap): void {
  const [, status = "", output = ""] = /^(Exit code -?\d+\n?)?(.*)$/s.exec(keep(mishap.detail, OUTPUT_LENGTH)) ?? [];
  mishap.subject = keep(mishap.subject, COMMAND_LENGTH);
  mishap.detail = [status.trim(), ...tellingLines(output, TELLING_LINES)].filter(Boolean).join("\n");
}

/**
 * Redacts and shortens what was added after `since`. Most replies, commands and outputs are replaced by later ones,
 * so they stay raw while the transcript is read. This must run before progress is stored or shown.
 */
export function seal(progress: Progress, since: Moment): void {
  if (progress.clock === since) return;
  const { reply, earlierReply, failures, blocked, calls, steps, files } = progress;
  for (const said of [reply, earlierReply]) if (said && said.at > since) said.text = keep(said.text, REPLY_LENGTH);
  for (const mishap of [...failures, ...blocked]) if (mishap.at > since) sealMishap(mishap);
  for (const call of [...Object.values(calls), ...steps]) sealCall(call);
  if (progress.tasks) {
    progress.tasks = Object.fromEntries(Object.entries(progress.tasks).slice(-MOST_TASKS));
    Object.values(progress.tasks).forEach(sealTask);
  }
  progress.files = Object.fromEntries(
    Object.entries(files).map(([path, at]) => [at > since ? redact(path) : path, at]),
  );
}
