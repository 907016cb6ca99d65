import { join } from "../../deps/path.ts";
import { exists, listFolder, modifiedAt, removeFile, writeAtomically } from "../../system/files.ts";
import { stateDir } from "../../system/places.ts";
import { DAY } from "../../text/age.ts";
import { isEdited } from "../document/edits.ts";
import { itemsOf } from "../document/handoff.ts";
import { checkpoints, sessions } from "./conversation.ts";
import { handoffPath, readHandoff } from "./files.ts";
import { compactJournal } from "./journal.ts";

/** Working records, which only matter while their conversation could go on. */
const SCRATCH_FOLDERS = ["checkpoints", "terminals", "restored", "offers", "gate", "turns"];

function isWorthKeeping(path: string): boolean {
  try {
    const handoff = readHandoff(path);
    return handoff !== undefined && (itemsOf(handoff.sections, "notes").length > 0 || isEdited(handoff));
  } catch {
    // It may be a person's work, or a newer Baton's.
    return true;
  }
}

function removeOld(
  folder: string,
  before: number,
  isKept: (path: string, name: string) => boolean = () => false,
): void {
  for (const name of listFolder(join(stateDir(), folder))) {
    const path = join(stateDir(), folder, name);
    if ((modifiedAt(path) ?? before) < before && (name.endsWith(".tmp") || !isKept(path, name))) removeFile(path);
  }
}

/** At most once a day, removes the automatic handoffs that were last saved more than `keepDays` ago. */
export function pruneDaily(keepDays: number): void {
  const marker = join(stateDir(), "pruned");
  if (Math.abs(Date.now() - (modifiedAt(marker) ?? 0)) < DAY) return;
  writeAtomically(marker, "");
  if (keepDays > 0) {
    const before = Date.now() - keepDays * DAY;
    removeOld("handoffs", before, (path, name) => !name.endsWith(".md") || isWorthKeeping(path));
    for (const folder of SCRATCH_FOLDERS) removeOld(folder, before);
    const isInUse = (id: string) => exists(handoffPath(id)) || exists(checkpoints.path(id));
    // What a conversation inherited is needed again if it is resumed.
    removeOld("sessions", before, (_path, name) => isInUse(name.replace(/\.json$/, "")));
  }
  compactJournal((id) => id !== "" && (exists(sessions.path(id)) || exists(handoffPath(id))));
}
