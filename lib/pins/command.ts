// `/handoff pin` and `/handoff unpin`. Claude hears of a change too, because its pins date from the context's start.
import type { Answer } from "../contract/answers.ts";
import type { HookEvent } from "../contract/events.ts";
import { projectDir } from "../system/standard-folders.ts";
import { addPin, asksForList, listPins, removePins } from "./change.ts";

type Event = HookEvent<"UserPromptExpansion">;
type Reply = Answer<"UserPromptExpansion">;

export async function pin(event: Event, text: string): Promise<Reply | string> {
  const [folder, command] = [projectDir(event.cwd), `/${event.command_name}`];
  if (asksForList(text)) return listPins(folder, command);
  const report = await addPin(folder, text, command);
  return { systemMessage: report, additionalContext: `Baton reports: ${report}\nIt holds from now on, in every task.` };
}

export function unpin(event: Event, which: string): Reply {
  const report = removePins(projectDir(event.cwd), which.split(/[\s,]+/).filter(Boolean), `/${event.command_name}`);
  return { systemMessage: report, additionalContext: `Baton reports: ${report}\nWhat was removed no longer holds.` };
}
