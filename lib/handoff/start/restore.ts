import type { Config } from "../../config/load.ts";
import type { Answer } from "../../contract/answers.ts";
import type { Postscript } from "../../contract/between-features.ts";
import type { HookEvent } from "../../contract/events.ts";
import type { Warn } from "../../contract/features.ts";
import { headOf } from "../../git/head.ts";
import { projectDir } from "../../system/standard-folders.ts";
import { ago } from "../../text/age.ts";
import { shortId } from "../../text/hash.ts";
import { someOf } from "../../text/wording.ts";
import { forgetRewinds } from "../../transcript/noted-rewinds.ts";
import { itemsOf } from "../document/handoff.ts";
import { renderItem } from "../document/item.ts";
import { driftSince } from "../drift.ts";
import { goalOf, restoredLine } from "../headline.ts";
import { injectedText } from "../inject.ts";
import { handoffCommand } from "../notes/skill.ts";
import { endConversation, handoffOf, type Saved, saveHandoff } from "../save.ts";
import { readConversation } from "../store/conversation.ts";
import { offerHandoff, offerIn } from "../store/pickup.ts";
import { currentSession, type Session, sessions, storeSession } from "../store/session.ts";
import { sessionIn } from "../store/terminal.ts";
import { placeOf } from "../store/workplace.ts";
import { inherit } from "../task/inheritance.ts";
import { uncommittedFiles } from "../uncommitted.ts";
import { clearedInApp } from "./app-clear.ts";
import type { Found } from "./startup.ts";

type Start = Answer<"SessionStart"> | undefined;

/** The conversation that this terminal had before this one. */
function predecessorOf(session: Session): Session | undefined {
  const id = sessionIn(session.terminal);
  return id && id !== session.id ? sessions.read(id) : undefined;
}

async function saveCleared(session: Session, config: Config, warn: Warn): Promise<Saved | undefined> {
  if (session.ended) {
    const saved = await handoffOf(session, warn);
    if (session.ended !== "clear") sessions.write(session.id, { ...session, ended: "clear" });
    return saved;
  }
  const conversation = readConversation(session);
  // Its last turn may have entered a worktree or made a commit, and have ended without a Stop.
  const { worktree } = placeOf(conversation.checkpoint.progress.cwd || session.worktree, session.worktree);
  Object.assign(conversation.session, { worktree, head: await headOf(worktree) });
  return endConversation(conversation, "clear", config, warn);
}

async function followOn(
  session: Session,
  predecessor: Session,
  config: Config,
  warn: Warn,
): Promise<Found | undefined> {
  const saved = await saveCleared(predecessor, config, warn);
  if (!saved) return undefined;
  session.follows = predecessor.id;
  if (offerIn(predecessor.worktree)?.session === predecessor.id)
    offerHandoff(predecessor.worktree, { session: predecessor.id, givenTo: session.id });
  return { ...saved, occasion: "clear" };
}

async function afterClear(session: Session, config: Config, warn: Warn): Promise<Found | undefined> {
  const predecessor = predecessorOf(session);
  return predecessor && followOn(session, predecessor, config, warn);
}

async function afterCompaction(session: Session, _config: Config, warn: Warn): Promise<Found | undefined> {
  const saved = await saveHandoff(readConversation(session), warn);
  return saved && { ...saved, occasion: "compact" };
}

async function atStartup(session: Session, config: Config, warn: Warn): Promise<Found | undefined> {
  if (session.isUnattended) return undefined;
  const cleared = session.app && (predecessorOf(session) ?? clearedInApp(session));
  return cleared
    ? followOn(session, cleared, config, warn)
    : (await import("./startup.ts")).findAtStartup(session, warn);
}

async function changesSince({ handoff }: Saved, worktree: string): Promise<string> {
  const { changes } = await driftSince(handoff, worktree);
  const known = itemsOf(handoff.sections, "uncommitted").map((item) => renderItem(item));
  const added = ((await uncommittedFiles(worktree)) ?? [])
    .map((item) => renderItem(item))
    .filter((item) => !known.includes(item));
  if (added.length > 0) changes.push(`Newly uncommitted: ${someOf(added, 10)}.`);
  return changes.length > 0 ? `The work tree changed while this conversation was closed. ${changes.join(" ")}` : "";
}

/** The conversation itself comes back, so it is told only what happened behind its back. */
async function onResume(session: Session, isFork: boolean, warn: Warn): Promise<Start> {
  const earlier = isFork ? predecessorOf(session) : sessions.read(session.id);
  if (isFork)
    Object.assign(session, { legacies: earlier?.legacies, isForkOfUnknown: !earlier || earlier.isForkOfUnknown });
  const saved = earlier && (await handoffOf(earlier, warn));
  return saved && { additionalContext: await changesSince(saved, earlier.worktree) };
}

async function deliver(
  session: Session,
  { handoff, path, occasion }: Found,
  limit: number,
  postscript?: Postscript,
): Promise<Start> {
  if (!occasion) {
    const { id, updated } = handoff.header;
    const command = `${handoffCommand(projectDir(session.worktree))} resume ${shortId(id)}`;
    return {
      systemMessage: `Baton has a handoff of "${goalOf(handoff, 60)}" from ${ago(Date.parse(updated))}: ${command}`,
    };
  }
  inherit(session, handoff, false);
  const additionalContext = await injectedText(handoff, { occasion, path, here: session.worktree, limit, postscript });
  const wayOut = occasion === "clear" ? " A second /clear starts clean." : "";
  return { additionalContext, systemMessage: restoredLine(handoff) + wayOut };
}

const FINDERS = new Map([
  ["clear", afterClear],
  ["compact", afterCompaction],
  ["startup", atStartup],
]);

/** SessionStart: gives the new context its handoff, in at most `limit` UTF-16 units. */
export async function restoreHandoff(
  event: HookEvent<"SessionStart">,
  config: Config,
  warn: Warn,
  { limit, postscript }: { limit: number; postscript?: Postscript },
): Promise<Start> {
  const session = await currentSession(event);
  try {
    if (event.source === "resume") forgetRewinds(event.transcript_path);
    if (event.source === "resume" || event.source === "fork")
      return await onResume(session, event.source === "fork", warn);
    const found = await FINDERS.get(event.source)?.(session, config, warn);
    return found && (await deliver(session, found, limit, postscript));
  } finally {
    try {
      storeSession(session);
    } catch (error) {
      warn(error);
    }
  }
}
