// The secrets that the mod knows. They live in its memory alone, and one that is rotated stays known.
import type { Client } from "../../mod/client.ts";
import { runBaton } from "../../mod/run-baton.ts";
import type { Masker } from "../masking.ts";
import type { Question, Stamp, Survey } from "../survey.ts";
import { type Mentioned, takeInMentions } from "./mentions.ts";
import { roughSurvey } from "./rough-survey.ts";

export interface Knowledge extends Masker, Mentioned {
  isOn: boolean;
  stamps: Map<string, Stamp>;
  /** The top folder and the current one, as last seen. */
  folders: [string, string];
  /** Nothing is masked before this has ended. */
  background?: Promise<unknown>;
  hasWarned?: boolean;
}

const MOST_NAMED = 30;

export const newKnowledge = (): Knowledge => ({
  isOn: true,
  values: new Map(),
  salt: crypto.randomUUID(),
  stamps: new Map(),
  folders: ["", ""],
  judged: new Set(),
  named: [],
});

/** Kept, so that a secret has the same placeholder after a resume. */
export async function loadSalt($: Client, knowledge: Knowledge): Promise<void> {
  const stored = await $.store.get("salt");
  if (typeof stored === "string") knowledge.salt = stored;
  else await $.store.set("salt", knowledge.salt);
}

/** Asks Baton for its config and the secrets. */
export async function survey($: Client, knowledge: Knowledge): Promise<void> {
  const [root, cwd, env] = await Promise.all([$.session.root(), $.session.cwd(), $.process.hookEnv()]);
  knowledge.folders = [root, cwd];
  const question: Question = { root, cwd, named: knowledge.named.slice(-MOST_NAMED) };
  const answer = await runBaton<Survey>($, ["mask", "for-mod"], question, { env, cwd: root }).catch(async () => {
    const rough = await roughSurvey($, question);
    if (rough.isOn && !knowledge.hasWarned)
      $.ui.log("Baton did not run. Until it does, only the environment and .env files are masked. Run `baton doctor`.");
    knowledge.hasWarned = true;
    return rough;
  });
  knowledge.isOn = answer.isOn;
  knowledge.stamps = new Map(answer.stamps);
  for (const path of answer.judged) knowledge.judged.add(path);
  for (const [value, name] of answer.values) if (!knowledge.values.has(value)) knowledge.values.set(value, name);
}

/** It runs while the model thinks. */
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
