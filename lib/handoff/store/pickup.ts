import { claim, removeFile } from "../../system/files.ts";
import { statePath, stateRecords } from "../../system/state.ts";
import { shortHash } from "../../text/hash.ts";
import type { Handoff } from "../document/handoff.ts";

/** For each worktree, the conversation whose `/handoff` waits for the next fresh start. */
const offers = stateRecords<{ session: string }>("offers", 1);

export const offerHandoff = (worktree: string, session: string): void => offers.write(shortHash(worktree), { session });
export const offeredIn = (worktree: string): string | undefined => offers.read(shortHash(worktree))?.session;
export const withdrawOffer = (worktree: string): void => removeFile(offers.path(shortHash(worktree)));

/** True for the one start that gets this state of a handoff, even when several race. */
export function claimHandoff({ header }: Handoff): boolean {
  return claim(statePath("restored", shortHash(`${header.id} ${header.bytes}`)));
}
