// The commands by which a conversation lost work, so that its handoff does not recommend them.
import { stateRecords } from "../system/state-records.ts";
import { shortHash } from "../text/hash.ts";

export const HARMFUL_FOLDER = "harmful";

export interface HarmfulCommands {
  keys: string[];
  /** Work was lost while these ran, but the user may have done it. */
  doubtfulKeys: string[];
}

const records = stateRecords<Partial<HarmfulCommands>>(HARMFUL_FOLDER, 1);

/** Only this is stored, since a command may hold a secret. */
export const commandKey = (command: string): string => shortHash(command.trim());

export const harmfulCommands = (session: string): HarmfulCommands => ({
  keys: [],
  doubtfulKeys: [],
  ...records.read(session),
});

export function noteHarmful(session: string, command: string, isDoubtful = false): void {
  const noted = harmfulCommands(session);
  const list = isDoubtful ? "doubtfulKeys" : "keys";
  records.write(session, { ...noted, [list]: [...new Set([...noted[list], commandKey(command)])] });
}
