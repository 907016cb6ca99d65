// What is kept about a command, and the records of those that are still open.
import { pendingPath } from "../../contract/pending.ts";
import { exists, listFolder, readObject } from "../../system/read-files.ts";
import { claim, removeFile, writeAtomically } from "../../system/write-files.ts";
import { shortHash } from "../../text/hash.ts";
import type { Snapshot } from "../snapshot.ts";
import type { GitFolderStamp } from "../stamps.ts";
import { storePath } from "./layout.ts";

const FORMAT = 1;

/** What the text of a command tells. Paths are from the project's root, unless they start with a slash. */
export interface Intent {
  /** Deleted or overwritten. */
  destroys: string[];
  /** Changed in place, as by `sed -i`. */
  edits: string[];
  /** Where `mv` puts things. */
  movesTo: string[];
  /** It has git throw changes away. */
  discards: boolean;
  /** It has a `cp` or an `mv`. */
  copies: boolean;
  /** As `make clean`. */
  cleansBuild: boolean;
  /** All that it writes comes from commits, as in a merge or a checkout. */
  replaysCommits: boolean;
  /** It runs a program whose effects its text does not tell. */
  runsUnknown?: boolean;
  /** It does nothing but write the files that it names, as `sed -i` and `cat >` do. */
  writesOnlyNamed?: boolean;
}

export const NO_INTENT: Intent = {
  destroys: [],
  edits: [],
  movesTo: [],
  discards: false,
  copies: false,
  cleansBuild: false,
  replaysCommits: false,
};

export const namedBy = ({ destroys, edits }: Intent): string[] => [...destroys, ...edits];

interface Command {
  id: string;
  root: string;
  /** The root of the project that Claude was started in. Another `root` is a worktree that the command reached. */
  project?: string;
  session: string;
  command: string;
  startedMs: number;
  intent: Intent;
  before: Snapshot;
  /** The id of the command that this run of `baton undo` takes back. */
  undoes?: string;
}

export interface OpenCommand extends Command {
  clientPid: number;
  agent?: string;
  toolUseId?: string;
  transcript?: string;
  /** The guard had the client ask, so it runs only after the user's yes. */
  isApproved?: boolean;
  isBackground: boolean;
  /** A stop or a prompt has looked at what it has done so far. */
  wasLookedAt?: boolean;
  /** Lost paths that have had their notice, for a command that is looked at more than once. */
  told: string[];
  /** Of `before`, by the path of the git folder. */
  gitFolders?: Record<string, GitFolderStamp>;
}

export interface Lost {
  path: string;
  /** "discarded" is overwritten in a repository, where only the uncommitted part is lost. */
  how: "deleted" | "discarded" | "overwritten" | "history" | "stash" | "commits";
  /** Of a file in bytes. Of commits, their number. */
  size?: number;
  isUnsaved?: boolean;
  isMeant?: boolean;
}

export interface FinishedCommand extends Command {
  endedMs: number;
  after: Snapshot;
  lost: Lost[];
  /** Paths that something else wrote while the command ran. */
  shared: string[];
  /** A change in its time need not be its own: it ran in the background or for long, or its end was not seen. */
  isLoose: boolean;
  /** It was slow and names none of its losses, so they may be the user's doing. */
  isDoubtful?: boolean;
  /** Committed files and folders that it gave a mode which git does not keep. */
  chmodded?: string[];
}

export type Loss = Pick<
  FinishedCommand,
  "id" | "root" | "project" | "session" | "command" | "endedMs" | "lost" | "isLoose" | "isDoubtful"
>;

/** A file that is damaged, or of another format, reads as absent. */
export function readRecord<T>(path: string): T | undefined {
  const record = readObject(path);
  return record.format === FORMAT ? (record as T) : undefined;
}

export const recordText = (record: object): string => JSON.stringify({ ...record, format: FORMAT });

export const recordNames = (folder: string): string[] => listFolder(folder).filter((name) => name.endsWith(".json"));

export const readAll = <T>(folder: string, names: string[]): T[] =>
  names.flatMap((name) => readRecord<T>(`${folder}/${name}`) ?? []);

export const openPath = ({ session, clientPid, id }: OpenCommand): string =>
  storePath("open", `${shortHash(session)}.${clientPid}.${id}.json`);

export const isUnfinished = (command: OpenCommand): boolean => exists(openPath(command));

export function saveOpen(command: OpenCommand): void {
  writeAtomically(openPath(command), recordText(command));
}

/** The launcher starts no runtime after a tool call unless the client has such a file. */
export const markPending = ({ clientPid, id }: OpenCommand): void => void claim(pendingPath(clientPid, "undo", id));
export const unmarkPending = ({ clientPid, id }: OpenCommand): void => removeFile(pendingPath(clientPid, "undo", id));

export const close = (command: OpenCommand): void => removeFile(openPath(command));

/** Oldest first: those of a conversation or of a client, or without either, all. */
export function openCommands(session?: string, clientPid?: number): OpenCommand[] {
  const isWanted = (name: string) =>
    session === undefined || name.startsWith(`${shortHash(session)}.`) || name.split(".")[1] === String(clientPid);
  const names = recordNames(storePath("open")).filter(isWanted);
  return readAll<OpenCommand>(storePath("open"), names).sort((a, b) => a.startedMs - b.startedMs);
}
