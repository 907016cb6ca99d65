import type { Config } from "../config/load.ts";
import { HARMFUL_FOLDER } from "../contract/harmful-commands.ts";
import { exists } from "../system/read-files.ts";
import type { Retention } from "../system/state-records.ts";
import { REWINDS_FOLDER } from "../transcript/noted-rewinds.ts";
import { isEdited } from "./document/edits.ts";
import { itemsOf } from "./document/handoff.ts";
import { checkpoints } from "./store/conversation.ts";
import { handoffPath, readHandoff } from "./store/handoff-files.ts";
import { compactJournal } from "./store/journal.ts";
import { sessions } from "./store/session.ts";

/** Working records, which only matter while their conversation could go on. */
const SCRATCH_FOLDERS = ["checkpoints", "terminals", "restored", "offers", HARMFUL_FOLDER, REWINDS_FOLDER];

function isWorthKeeping(name: string): boolean {
  if (!name.endsWith(".md")) return true;
  try {
    const handoff = readHandoff(handoffPath(name.slice(0, -".md".length)));
    return (
      handoff !== undefined &&
      (itemsOf(handoff.sections, "notes").some(({ isCarried }) => !isCarried) || isEdited(handoff))
    );
  } catch {
    // It may be a person's work, or a newer Baton's.
    return true;
  }
}

/** What a conversation inherited is needed again if it is resumed. */
function isInUse(name: string): boolean {
  const id = name.replace(/\.json$/, "");
  return exists(handoffPath(id)) || exists(checkpoints.path(id));
}

const isKnown = (id: string): boolean => id !== "" && (exists(sessions.path(id)) || exists(handoffPath(id)));

export function handoffRetention({ handoff: { keepDays: days } }: Config): Retention[] {
  return [
    { folder: "handoffs", days, isKept: isWorthKeeping },
    ...SCRATCH_FOLDERS.map((folder) => ({ folder, days })),
    { folder: "sessions", days, isKept: isInUse, tidy: () => compactJournal(isKnown) },
  ];
}
