// Finding handoffs by what a person types: an id prefix, a file, or nothing for the latest here.
import type { Warn } from "../contract/features.ts";
import { join, resolve } from "../deps/path.ts";
import { messageOf } from "../system/errors.ts";
import { exists, modifiedAt } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { homeDir } from "../system/standard-folders.ts";
import { removeFile } from "../system/write-files.ts";
import { someOf } from "../text/wording.ts";
import { withEdits } from "./document/edits.ts";
import type { Handoff } from "./document/handoff.ts";
import { hasWork } from "./progress/progress.ts";
import { handoffOf, type Saved } from "./save.ts";
import { checkpoints, readConversation } from "./store/conversation.ts";
import { handoffPath, readHandoff, storedIds } from "./store/handoff-files.ts";
import { recentIds } from "./store/journal.ts";
import { sessions } from "./store/session.ts";
import { isOpen } from "./store/terminal.ts";
import { type Place, placeOf } from "./store/workplace.ts";

export interface Listing {
  id: string;
  path: string;
  isOpen: boolean;
  /** Undefined when the file cannot be read; `problem` then says why. */
  handoff?: Handoff;
  problem?: string;
}

async function listingOf(id: string): Promise<Listing | undefined> {
  const session = sessions.read(id);
  const listing: Listing = {
    id,
    path: handoffPath(id),
    isOpen: session !== undefined && !session.ended && (await isOpen(session.terminal)),
  };
  try {
    listing.handoff = readHandoff(listing.path);
  } catch (error) {
    return { ...listing, problem: messageOf(error) };
  }
  // A conversation that is running, or has crashed, is ahead of its file.
  const conversation = session && !session.ended ? readConversation(session) : undefined;
  if (conversation && hasWork(conversation.checkpoint.progress)) {
    const { handoff } = await (await import("./derive.ts")).deriveHandoff(conversation, undefined, Date.now());
    listing.handoff = listing.handoff ? withEdits(handoff, listing.handoff) : handoff;
  }
  return listing.handoff && listing;
}

/** Handoffs, most recently active first: all of them, or those of a project or worktree. */
export async function* listHandoffs(where: Partial<Place>): AsyncGenerator<Listing> {
  for (const id of recentIds(where)) {
    const listing = await listingOf(id);
    if (listing) yield listing;
  }
  // Files that were copied in, or have outlived the journal.
  const journalled = new Set(recentIds());
  const others = storedIds()
    .filter((id) => !journalled.has(id))
    .map((id) => ({ id, modified: modifiedAt(handoffPath(id)) ?? 0 }))
    .sort((a, b) => b.modified - a.modified);
  for (const { id } of others) {
    const listing = await listingOf(id);
    const { project, worktree } = listing?.handoff?.header ?? {};
    if (listing && (where.project ?? project) === project && (where.worktree ?? worktree) === worktree) yield listing;
  }
}

/** The id that starts with `prefix` or, with none given, the latest in this worktree and then in this project. */
export async function findId(prefix: string | undefined, cwd: string, except?: string): Promise<string> {
  if (!prefix) {
    const { project, worktree } = placeOf(cwd, cwd);
    for (const where of [{ worktree }, { project }]) {
      // A script's run counts only where the user has no conversation of their own.
      let scripted: string | undefined;
      for await (const { id } of listHandoffs(where)) {
        if (id === except) continue;
        if (!sessions.read(id)?.isUnattended) return id;
        scripted ??= id;
      }
      if (scripted) return scripted;
    }
    throw new Error(`There is no handoff for ${project} yet. "baton list --all" shows those of other projects.`);
  }
  const ids = [...new Set([...storedIds(), ...recentIds()])].filter(
    (id) => id.toLowerCase().startsWith(prefix.toLowerCase()) && (exists(handoffPath(id)) || exists(sessions.path(id))),
  );
  if (ids.includes(prefix)) return prefix;
  if (ids.length > 1) throw new Error(`"${prefix}" fits several handoffs: ${someOf(ids, 4)}.`);
  if (!ids[0])
    throw new Error(`No handoff has the id "${prefix}", and there is no such file. "baton list" shows the ids.`);
  return ids[0];
}

/** The file that `name` stands for, if it is meant as one. */
export function namedFile(name: string | undefined, cwd: string): string | undefined {
  const bare = name?.replace(/^@/, "").replace(/^(["'])(.*)\1$/, "$2");
  if (!bare) return undefined;
  const path = bare.startsWith("~/") ? join(homeDir(), bare.slice(2)) : resolve(cwd, bare);
  if (/[./]/.test(bare) && !runtime.stat(path)) throw new Error(`There is no file ${path}.`);
  return runtime.stat(path)?.isFile ? path : undefined;
}

const rethrow: Warn = (error) => {
  throw error;
};

/** A handoff by id prefix or file, brought up to date. `except` is left out of "the latest here". */
export async function openHandoff(name: string | undefined, cwd: string, except?: string): Promise<Required<Saved>> {
  const file = namedFile(name, cwd);
  const id = file ? "" : await findId(name, cwd, except);
  const session = file ? undefined : sessions.read(id);
  const path = file ?? handoffPath(id);
  const handoff = session ? (await handoffOf(session, rethrow))?.handoff : readHandoff(path);
  if (!handoff) throw new Error(`The conversation ${id} has no work to hand over yet.`);
  return { handoff, path };
}

/** Forgets a handoff, so that no start restores it. The transcript is the client's, and stays. */
export function dropHandoff(id: string): void {
  for (const path of [sessions.path(id), checkpoints.path(id), handoffPath(id)]) removeFile(path);
  for (const heir of Array.from(recentIds(), (other) => sessions.read(other))) {
    const legacies = heir?.legacies?.filter((legacy) => legacy.id !== id);
    if (heir && legacies?.length !== heir.legacies?.length) sessions.write(heir.id, { ...heir, legacies });
  }
}
