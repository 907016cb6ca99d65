// Notes from the hook before a tool call to the hooks after it. The launcher reads their names, and starts no runtime
// while a client has none.

import { unlessUnwritable } from "../system/errors.ts";
import { exists, listFolder, modifiedAt } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { batonDir, stateDir } from "../system/standard-folders.ts";
import { type Retention, safeName } from "../system/state-records.ts";
import { claim, removeFile } from "../system/write-files.ts";
import { HOUR } from "../text/age.ts";
import { shortHash } from "../text/hash.ts";
import { clientPid } from "./client.ts";

export const pendingRetention = (): Retention[] => [{ folder: "pending", days: 1 }];

const pendingDir = (): string => `${stateDir()}/pending`;

export const pendingPath = (pid: number, owner: string, id: string): string => `${pendingDir()}/${pid}.${owner}.${id}`;

export interface Call {
  agent_id?: string;
  tool_use_id?: string;
}

/** Each copy of Baton has its own notes, since each may run other features. */
const ofThisCopy = (): string => pendingPath(clientPid(), shortHash(batonDir()), "");
const ofAgent = ({ agent_id = "" }: Call): string => `${ofThisCopy()}${safeName(agent_id)}.`;

/** A note that lasts for one call. */
export const notePath = (call: Call): string => `${ofAgent(call)}${safeName(call.tool_use_id ?? "")}`;

/** The launcher takes the lack of a note for idleness only once this has left its mark, so PostToolUse also works alone. */
export function planAfterCall(call: Call, needsNote: boolean): void {
  // The launcher knows a client only by this variable.
  if (!runtime.env("CLAUDE_PID")) return;
  const mark = `${pendingDir()}/planned.${clientPid()}`;
  unlessUnwritable(() => {
    if (needsNote) claim(notePath(call));
    if (!exists(mark)) claim(mark);
  });
}

/** No hook follows a refused call. An agent writes with one call at a time, so its other notes are of such calls. */
export function endCall(call: Call): void {
  const [copy, agent] = [ofThisCopy(), ofAgent(call)];
  for (const name of listFolder(pendingDir())) {
    const note = `${pendingDir()}/${name}`;
    const isAbandoned = () => note.startsWith(copy) && Date.now() - (modifiedAt(note) ?? 0) > HOUR;
    if (note.startsWith(agent) || isAbandoned()) unlessUnwritable(() => removeFile(note));
  }
}
