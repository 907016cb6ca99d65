import { statePath, stateRecords } from "../../system/state-records.ts";
import { claim, removeFile } from "../../system/write-files.ts";
import { shortHash } from "../../text/hash.ts";
import type { Handoff } from "../document/handoff.ts";

/** What `/handoff` left in a worktree. It waits until a conversation goes on with it. */
interface Offer {
  session: string;
  /** The conversation that was last started with it. */
  givenTo?: string;
}

const offers = stateRecords<Offer>("offers", 1);

export const offerHandoff = (worktree: string, offer: Offer): void => offers.write(shortHash(worktree), offer);
export const offerIn = (worktree: string): Offer | undefined => offers.read(shortHash(worktree));

/** Ends the offer in a worktree, if it is of one of these conversations. */
export function withdrawOffer(worktree: string, ids: string[]): void {
  if (ids.length > 0 && ids.includes(offerIn(worktree)?.session ?? "")) removeFile(offers.path(shortHash(worktree)));
}

/** True for the one start that gets this state of a handoff after `previous` had it, even when several race. */
export function claimHandoff({ header }: Handoff, previous = ""): boolean {
  return claim(statePath("restored", shortHash(`${header.id} ${header.bytes}${previous}`)));
}
