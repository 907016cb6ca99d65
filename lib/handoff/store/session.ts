import { clientPid, isUnattended } from "../../contract/client.ts";
import type { CommonFields } from "../../contract/events.ts";
import { type Head, headOf } from "../../git/head.ts";
import { runtime } from "../../system/runtime.ts";
import { stateRecords } from "../../system/state-records.ts";
import type { Run } from "../progress/progress.ts";
import type { Legacy } from "../task/legacy.ts";
import { noteActivity } from "./journal.ts";
import { enterSession, type Terminal, terminalOf } from "./terminal.ts";
import { type Place, placeOf } from "./workplace.ts";

/** What is known of a conversation that its transcript does not say. */
export interface Session extends Place {
  id: string;
  transcript: string;
  terminal: Terminal;
  /** As of the latest event. */
  head: Head;
  /** Where Claude left the work tree. `workAt` says after which work that was. */
  lastStop?: { head: Head; atMs: number; workAt: number };
  /** The reason that SessionEnd gave, or "crash" once its client was found gone without one. */
  ended?: string;
  endedMs?: number;
  startedMs?: number;
  isUnattended: boolean;
  /** The client's name for the app that it runs in, if that is no terminal. */
  app?: string;
  /** The conversation that this one continues after /clear. */
  follows?: string;
  /** What the handoffs that were loaded into it pass on, and when each was read. */
  legacies?: { id: string; readAt: number; isChosen?: boolean; copy?: Legacy }[];
  /** It is a copy of a conversation that the client did not name. */
  isForkOfUnknown?: boolean;
  /** The test gate's last result during this conversation. */
  gate?: { atMs: number; run: Run };
  summary?: string;
  /** Notes that were written outside the conversation, and how long its transcript was then. */
  asideNotes?: { text: string; at: number; offset: number; writtenMs?: number };
  /** How many of the two requests for notes are used up, since which compaction. */
  notesAsked?: { level: number; compactions: number; isDue: boolean };
}

const APPS = ["claude-desktop", "claude-vscode"];

export const sessions = stateRecords<Session>("sessions", 1);

/** The session of a running hook, as it is now. */
export async function currentSession(event: CommonFields & { source?: string }): Promise<Session> {
  const known = sessions.read(event.session_id);
  const place = placeOf(event.cwd);
  return {
    ...known,
    id: event.session_id,
    transcript: event.transcript_path || (known?.transcript ?? ""),
    ...place,
    // A conversation moves to another process only through SessionStart.
    terminal: !event.source && known?.terminal.pid === clientPid() ? known.terminal : await terminalOf(clientPid()),
    head: await headOf(place.worktree),
    isUnattended: isUnattended(),
    app: APPS.find((name) => name === runtime.env("CLAUDE_CODE_ENTRYPOINT")),
    startedMs: known?.startedMs ?? Date.now(),
    ended: undefined,
    endedMs: undefined,
  };
}

export function storeSession(session: Session): void {
  const stored = sessions.read(session.id);
  if (!stored || JSON.stringify(session) !== JSON.stringify(stored)) sessions.write(session.id, session);
  enterSession(session.terminal, session.id);
  noteActivity(session.id, session);
}
