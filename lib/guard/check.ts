import type { Config } from "../config/load.ts";
import type { Answer } from "../contract/answers.ts";
import type { HookEvent } from "../contract/events.ts";
import { projectDir } from "../system/places.ts";
import { asString } from "../text/json.ts";
import { judge } from "./judge/index.ts";
import { effectsOfTool } from "./tools.ts";

/** Objects to a tool call, or says nothing. It never answers `allow`, which would skip the client's own prompt. */
export async function guardToolCall(
  event: HookEvent<"PreToolUse">,
  { guard: settings }: Config,
): Promise<Answer<"PreToolUse"> | undefined> {
  const { tool_name: tool, tool_input: input, cwd, transcript_path: transcript, session_id: session } = event;
  const situation = { cwd, project: projectDir(cwd), transcript, settings };
  const objections = await judge(await effectsOfTool(tool, input, situation), situation);
  const [first] = objections;
  if (first || settings.logAll) {
    const { appendLog } = await import("../log.ts");
    const call = asString(input.command ?? input.file_path ?? input.notebook_path ?? input.path ?? input.pattern);
    appendLog({ kind: first?.verdict ?? "pass", session, cwd, tool, call, ...(first && { rule: first.rule }) });
  }
  if (!first) return undefined;
  const { reasonFor } = await import("./rules.ts");
  return { permissionDecision: first.verdict, permissionDecisionReason: reasonFor(objections) };
}
