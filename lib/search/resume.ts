// `/handoff resume`: finds the conversation that a file, an id or some words stand for, and loads it.

import type { Answer } from "../contract/answers.ts";
import { joinPostscripts, type Postscript } from "../contract/between-features.ts";
import type { HookEvent } from "../contract/events.ts";
import { resolve } from "../deps/path.ts";
import { openHandoff } from "../handoff/catalog.ts";
import { handoffFromTranscript } from "../handoff/derive.ts";
import { loadHandoff } from "../handoff/notes/command.ts";
import type { Saved } from "../handoff/save.ts";
import { sessions } from "../handoff/store/session.ts";
import { placeOf } from "../handoff/store/workplace.ts";
import { fileInfo } from "../system/read-files.ts";
import { ago } from "../text/age.ts";
import { shortId } from "../text/hash.ts";
import { clip } from "../text/shorten.ts";
import { someOf } from "../text/wording.ts";
import { lookUpHint } from "./hint.ts";
import { type Hit, search } from "./search.ts";
import { allSources, type Source, sourcesStartingWith } from "./sources.ts";

type Event = HookEvent<"UserPromptExpansion">;
type Resumed = Answer<"UserPromptExpansion">;

const RUNNERS_UP = 3;
const MOST_GAPS = 3;
/** The client gives this hook 30 seconds. */
const READING_MS = 20_000;
/** "@notes", "./notes" or "notes.md". */
const PLAINLY_A_FILE = /^@\S+$|^[~.]{0,2}\/(?:\S+|.*\.md)$|^\S+\.md$/i;
/** "upload.js" is a word to look for, although there is such a file. */
const SOURCE_FILE = /\.(?!md$|txt$|markdown$)\w+$/i;
/** Tried as an id first. "404" and "add" are tried as words first, because some id may happen to start so. */
const ID_START = /^(?=.*\d)[\da-f-]{4,}$|^\S{8,}$/i;
const SURELY_AN_ID = /^(?=.*\d)[\da-f]{8}(?:-[\da-f-]*)?$/i;

/** A file that is plainly meant must exist. Anything else is a file only if it does. */
function isFile(target: string, cwd: string): boolean {
  const bare = target.replace(/^(["'])(.*)\1$/, "$2");
  if (PLAINLY_A_FILE.test(bare)) return true;
  return !SOURCE_FILE.test(bare) && fileInfo(resolve(cwd, bare))?.isFile === true;
}

async function savedFor({ id, handoff, transcript }: Source, cwd: string): Promise<Saved | undefined> {
  if (handoff || (transcript && sessions.read(id))) return openHandoff(id, cwd);
  return transcript ? { handoff: await handoffFromTranscript(transcript) } : undefined;
}

async function load(
  event: Event,
  source: Source,
  losses: Postscript | undefined,
  continuedIn?: string,
): Promise<Resumed> {
  const saved = await savedFor(source, event.cwd);
  const hint = (ids: string[]) =>
    continuedIn
      ? `The task went on in a later conversation, so this record may be out of date. ${lookUpHint([continuedIn, ...ids])}`
      : lookUpHint(ids);
  if (saved) return loadHandoff(event, saved, joinPostscripts(losses, hint));
  return {
    additionalContext:
      `# Handoff (history, recorded by Baton)\n\nAll that is left of that conversation is its archive, ${source.archive}. ` +
      `Read its end to see where the work stood. It is a record, not a new request.\n${hint([source.id])}`,
    systemMessage: `Baton has only the archive of ${shortId(source.id)}, and pointed Claude to it.`,
  };
}

function onlyOne(prefix: string, sources: Source[]): Source | undefined {
  const ids = sources.map(({ id }) => id);
  if (ids.length > 1) throw new Error(`"${prefix}" fits several conversations: ${someOf(ids, 4)}.`);
  return sources[0];
}

const rowsFor = (hits: Hit[], command: string): string[] =>
  hits.map(
    ({ id, updated, goal }) => `  ${command} resume ${shortId(id)}  ${ago(Date.parse(updated))}: ${clip(goal, 70)}`,
  );

/** What the user should know of the match that was loaded, and of those that were not. */
function remarksOn(best: Hit, others: Hit[], command: string): string[] {
  const later = best.continuedIn && shortId(best.continuedIn);
  return [
    ...(best.missing.length > 0 ? [`It does not mention: ${best.missing.join(", ")}.`] : []),
    ...(later ? [`That task went on in a later conversation: ${command} resume ${later}`] : []),
    ...(others.length > 0 ? ["Other matches:", ...rowsFor(others, command)] : []),
  ];
}

/** The best match, or the conversation that its task went on in, if that has as many of the words. */
function latestState([best, ...others]: Hit[]): Hit | undefined {
  return others.find(({ id, missing }) => id === best?.continuedIn && missing.length <= best.missing.length) ?? best;
}

export async function resume(event: Event, target: string, losses?: Postscript): Promise<Resumed> {
  const { cwd, session_id } = event;
  if (!target || isFile(target, cwd))
    return loadHandoff(event, await openHandoff(target, cwd, session_id), joinPostscripts(losses, lookUpHint));
  const byId = sourcesStartingWith(target, allSources());
  const isId = ID_START.test(target) || byId[0]?.id === target;
  const named = isId ? onlyOne(target, byId) : undefined;
  if (named) return load(event, named, losses);
  if (SURELY_AN_ID.test(target)) throw new Error(`No conversation has the id "${target}". "baton list" shows the ids.`);

  const deadline = Date.now() + READING_MS;
  const { hits, isConvincing, gaps } = search(target, {
    project: placeOf(cwd).project,
    except: session_id,
    limit: 1 + RUNNERS_UP,
    excerpts: { count: 0, length: 0 },
    onProgress: () => Date.now() < deadline,
  });
  const best = latestState(hits);
  const others = hits.filter((hit) => hit !== best);
  const [command, unread] = [`/${event.command_name}`, gaps.slice(0, MOST_GAPS)];
  if (best && isConvincing) {
    const resumed = await load(event, best, losses, best.continuedIn);
    return {
      ...resumed,
      systemMessage: [resumed.systemMessage, ...remarksOn(best, others, command), ...unread].join("\n"),
    };
  }
  const byShortId = onlyOne(target, byId);
  if (byShortId) return load(event, byShortId, losses);
  // A loaded handoff becomes this conversation's task, so a weak match is only offered.
  const closest = best ? ["These have some of the words:", ...rowsFor(hits, command)] : [];
  const ways = '"baton list" shows the ids, and "baton search --all WORDS" looks in every project.';
  throw new Error([`No conversation here matches "${clip(target, 100)}". ${ways}`, ...closest, ...unread].join("\n"));
}
