// The commands by which a conversation lost work, so that its handoff does not recommend them.
import { stateRecords } from "../system/state-records.ts";
import { shortHash } from "../text/hash.ts";

export const HARMFUL_FOLDER = "harmful";

const records = stateRecords<{ keys: string[] }>(HARMFUL_FOLDER, 1);

/** Only this is stored, since a command may hold a secret. */
export const commandKey = (command: string): string => shortHash(command.trim());

export const harmfulCommands = (session: string): string[] => records.read(session)?.keys ?? [];

export function noteHarmful(session: string, command: string): void {
  records.write(session, { keys: [...new Set([...harmfulCommands(session), commandKey(command)])] });
}
