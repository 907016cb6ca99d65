import type { Config } from "../config/load.ts";
import { isEnabled } from "../config/sections/features.ts";
import type { Answer } from "../contract/answers.ts";
import { isMaskModLoaded } from "../contract/between-features.ts";
import type { HookEvent } from "../contract/events.ts";
import { projectDir } from "../system/standard-folders.ts";
import { judge, type Objection, objectionsOf } from "./judge/index.ts";
import { effectsOfTool } from "./tools.ts";

type ToolEvent = HookEvent<"PreToolUse"> | HookEvent<"PreSkillShellCommand">;
type Permission = Pick<Answer<"PreToolUse">, "permissionDecision" | "permissionDecisionReason" | "systemMessage">;

async function answer(event: ToolEvent, objections: Objection[], logsAll: boolean): Promise<Permission | undefined> {
  if (objections.length === 0 && !logsAll) return undefined;
  return (await import("./respond.ts")).respond(event, objections);
}

/** Objects to a tool call, or says nothing. It never answers `allow`, which would skip the client's own prompt. */
export async function guardToolCall(
  event: ToolEvent,
  { guard: settings, features }: Config,
): Promise<Permission | undefined> {
  const { tool_name: tool, tool_input: input, cwd, transcript_path: transcript } = event;
  const isMasked = isMaskModLoaded() && isEnabled("mask", features);
  const situation = { cwd, project: projectDir(cwd), transcript, isMasked, settings };
  return answer(event, await judge(await effectsOfTool(tool, input, cwd), situation), settings.logAll);
}

/** For files that a call would destroy, and that undo could not save. `why` completes a sentence about the path. */
export function askAboutUnsaved(
  event: ToolEvent,
  { guard: settings }: Config,
  unsaved: { path: string; why: string }[],
): Promise<Permission | undefined> {
  const name = (path: string) => path.replace(`${projectDir(event.cwd)}/`, "");
  const findings = unsaved.map(({ path, why }) => ({
    rule: "delete.unsaved" as const,
    what: `undo could not bring back ${name(path)}, which ${why}`,
  }));
  return answer(event, objectionsOf(findings, settings), false);
}
