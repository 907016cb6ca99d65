// The secrets that the mod knows. They live in its memory alone, and one that is rotated stays known.
import type { Client } from "../../mod/client.ts";
import { runBaton } from "../../mod/run-baton.ts";
import type { Masker } from "../masking.ts";
import type { Question, Stamp, Survey } from "../survey.ts";
import { type Mentioned, takeInMentions } from "./mentions.ts";
import { isDisabled, roughSurvey } from "./rough-survey.ts";

export interface Knowledge extends Masker, Mentioned {
  isOn: boolean;
  stamps: Map<string, Stamp>;
  /** The top folder and the current one, as last seen. */
  folders: [string, string];
  /** Nothing is masked before this has ended. */
  background?: Promise<unknown>;
  /** A command may have written files since the latest survey began. */
  needsSurvey?: boolean;
  lastOutputAt: number;
  /** Set once Baton has failed to run. */
  retryAt?: number;
}

const MOST_NAMED = 30;
/** The pause after a failed run, as a multiple of the time that it took. */
const WAIT_FACTOR = 20;
const DID_NOT_RUN =
  "Baton did not run. Until it does, only tokens, the environment and .env files are masked. Run `baton doctor`.";

export const newKnowledge = (): Knowledge => ({
  isOn: true,
  values: new Map(),
  salt: crypto.randomUUID(),
  stamps: new Map(),
  folders: ["", ""],
  judged: new Set(),
  named: [],
  lastOutputAt: 0,
});

/** Kept, so that a secret has the same placeholder after a resume. */
export async function loadSalt($: Client, knowledge: Knowledge): Promise<void> {
  const stored = await $.store.get("salt");
  if (typeof stored === "string") knowledge.salt = stored;
  else await $.store.set("salt", knowledge.salt);
}

/** Undefined when Baton does not run. One that hangs is left alone for a while, so that it cannot hold up each call. */
async function askBaton(
  $: Client,
  knowledge: Knowledge,
  question: Question,
  env: Record<string, string>,
): Promise<Survey | undefined> {
  const askedAt = Date.now();
  if (askedAt < (knowledge.retryAt ?? 0)) return undefined;
  try {
    return await runBaton<Survey>($, ["mask", "for-mod"], question, { env, cwd: question.root });
  } catch {
    if (knowledge.retryAt === undefined && !(await isDisabled($))) $.ui.log(DID_NOT_RUN);
    knowledge.retryAt = askedAt + (Date.now() - askedAt) * WAIT_FACTOR;
    return undefined;
  }
}

/** Learns the config and the secrets. */
export async function survey($: Client, knowledge: Knowledge): Promise<void> {
  knowledge.needsSurvey = false;
  const [root, cwd, env] = await Promise.all([$.session.root(), $.session.cwd(), $.process.hookEnv()]);
  knowledge.folders = [root, cwd];
  const question: Question = { root, cwd, named: knowledge.named.slice(-MOST_NAMED) };
  const answer = (await askBaton($, knowledge, question, env)) ?? (await roughSurvey($, question));
  knowledge.isOn = answer.isOn;
  knowledge.stamps = new Map(answer.stamps);
  for (const path of answer.judged) knowledge.judged.add(path);
  for (const [value, name] of answer.values) if (!knowledge.values.has(value)) knowledge.values.set(value, name);
}

export function surveyInBackground($: Client, knowledge: Knowledge): void {
  knowledge.background = Promise.allSettled([knowledge.background, survey($, knowledge)]).then(() => {});
}

/** Whether a secret file has changed, or a folder has gained an entry. What is gone brings nothing new. */
async function hasNews($: Client, { stamps, judged }: Knowledge, path: string): Promise<boolean> {
  const stamp = stamps.get(path);
  const info = await $.fs.stat(path).catch(() => undefined);
  // Deno gives whole milliseconds.
  if (!info || (info.size === stamp?.size && Math.abs(info.mtimeMs - stamp.mtimeMs) < 1)) return false;
  if (info.kind !== "dir") return info.kind === "file";
  const entries = await $.fs.list(path).catch(() => []);
  if (entries.some(({ name }) => !judged.has(`${path}/${name}`))) return true;
  stamps.set(path, info);
  return false;
}

/** Where a call or a command has led, and what it has named. */
async function hasNewPlaces(
  $: Client,
  knowledge: Knowledge,
  mentions: string,
  mayHaveMoved: boolean,
): Promise<boolean> {
  if (mayHaveMoved) knowledge.folders = await Promise.all([$.session.root(), $.session.cwd()]);
  const [root, cwd] = knowledge.folders;
  const entered = [root, cwd].filter((folder) => !knowledge.stamps.has(folder));
  const news = entered.map((folder) => hasNews($, knowledge, folder));
  return (await Promise.all([...news, takeInMentions($, knowledge, mentions, root, cwd)])).includes(true);
}

/** Takes in what has changed, since one command can write a secret and print it. Resolves to whether it surveyed. */
export async function refresh($: Client, knowledge: Knowledge, mentions = "", mayHaveMoved = true): Promise<boolean> {
  await knowledge.background;
  // All at once, because each wait is a trip to the client's thread.
  const checks = Array.from(knowledge.stamps.keys(), (path) => hasNews($, knowledge, path));
  checks.push(hasNewPlaces($, knowledge, mentions, mayHaveMoved));
  const isOutdated = (await Promise.all(checks)).includes(true) || knowledge.stamps.size === 0;
  if (isOutdated) await survey($, knowledge);
  return isOutdated;
}
