import { statePath } from "../system/state-records.ts";
import { writeAtomically } from "../system/write-files.ts";
import { removeEntry } from "./cache.ts";
import { DROPPED_FOLDER } from "./sources.ts";

/** Keeps a conversation out of every search until it goes on. Its transcript is the client's, and stays. */
export function forgetConversation(id: string): void {
  writeAtomically(statePath(DROPPED_FOLDER, id), "");
  removeEntry(id);
}
