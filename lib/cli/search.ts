import { handoffCommand } from "../handoff/notes/skill.ts";
import { placeOf } from "../handoff/store/workplace.ts";
import type { Progress } from "../search/entries.ts";
import type { Kind } from "../search/passage.ts";
import { type Hit, search } from "../search/search.ts";
import { realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { ago } from "../text/age.ts";
import { shortId } from "../text/hash.ts";
import { plainText } from "../text/plain.ts";
import { quotedIfNeeded } from "../text/shell-word.ts";
import { clip } from "../text/shorten.ts";
import { oneLine, plural } from "../text/wording.ts";
import { coloured } from "./colour.ts";
import { parse } from "./command.ts";
import { print, printJson, printProblem } from "./output.ts";
import { projectOf } from "./project.ts";

const DEFAULT_LIMIT = 5;

export const help = `Usage: baton search WORDS... [--all] [--limit N] [--json]
       baton search --in ID[,ID...] WORDS...

Finds this project's conversations by what you asked and Claude answered, and by notes, file names and commands.
The best match comes first.

  --all      Search every project
  --in IDS   Search only these conversations, and show more of what they say
  --limit N  How many (default ${DEFAULT_LIMIT}; 0 for no limit)
  --json     As JSON`;

const OPTIONS = {
  all: { type: "boolean" },
  in: { type: "string" },
  limit: { type: "string" },
  json: { type: "boolean" },
} as const;

/** A few short lines are enough to recognise a conversation. With --in, they have to answer a question. */
const GLANCE = { count: 3, length: 140 };
const LOOK_UP = { count: 8, length: 600 };

const LABELS: Partial<Record<Kind, string>> = { pasted: "user", command: "ran" };
const QUIET_MS = 1000;
const ERASE_LAST_LINE = "\x1b[A\x1b[K";

/** Says nothing in the first second. A terminal then gets one line that counts up, and a pipe a line now and then. */
function progressReporter(): { report(progress: Progress): boolean; end(): void } {
  const isTerminal = runtime.isTerminal(2);
  let [dueAt, hasShown] = [Date.now() + QUIET_MS, false];
  const show = (line: string) => console.error(hasShown && isTerminal ? ERASE_LAST_LINE + line : line);
  return {
    report({ done, total }) {
      if (Date.now() < dueAt) return true;
      show(`Reading new conversations: ${done} of ${total}`);
      [dueAt, hasShown] = [Date.now() + (isTerminal ? 100 : 5000), true];
      return true;
    },
    end() {
      if (hasShown) show("Done. Later searches read only what is new.");
    },
  };
}

function waysOn({ id, transcript, folder }: Hit, command: string): string {
  const ways = [`${command} resume ${shortId(id)}`];
  // The client looks for a conversation in the folder where it was started.
  const move =
    folder && realFolder(folder) !== runtime.cwd() && runtime.stat(folder) ? `cd ${quotedIfNeeded(folder)} && ` : "";
  if (transcript) ways.push(`${move}claude --resume ${quotedIfNeeded(id)}`);
  return ways.join("  or  ");
}

function describe(hit: Hit, command: string, showsFolder: boolean): string {
  const { id, updated, branch, goal, lines, project, folder } = hit;
  const facts = [ago(Date.parse(updated)), branch, showsFolder && oneLine(project ?? folder)]
    .filter(Boolean)
    .join("  ");
  return [
    `${coloured("yellow", plainText(shortId(id)))}  ${coloured("dim", plainText(facts))}`,
    `  ${coloured("bold", clip(goal, GLANCE.length))}`,
    ...lines.map(({ from, text }) => `    ${coloured("dim", `${LABELS[from] ?? from}:`)} ${text}`),
    `  ${coloured("dim", plainText(waysOn(hit, command)))}`,
    ...(hit.continuedIn ? [`  The task went on in ${plainText(shortId(hit.continuedIn))}.`] : []),
  ].join("\n");
}

function printHits(hits: Hit[], more: number, showsFolder: boolean): void {
  const command = handoffCommand(projectOf(undefined));
  const blocks = hits.map((hit) => describe(hit, command, showsFolder));
  if (more > 0) blocks.push(`${more} more match less well: --limit N shows more.`);
  print(`${blocks.join("\n\n")}\n`);
}

export function run(args: string[]): void {
  const { values, positionals } = parse(args, OPTIONS, Infinity);
  const words = positionals.join(" ").trim();
  if (!words) throw new Error("Say what to look for, as in: baton search oauth token refresh");
  if (!/^\d+$/.test(values.limit ?? "0")) throw new Error("--limit must be a whole number.");
  const { project } = placeOf(runtime.cwd(), projectOf(undefined));
  const progress = progressReporter();
  const { hits, searched, matching, gaps } = search(words, {
    project: values.all ? undefined : project,
    within: values.in?.split(",").filter(Boolean),
    // Set when Claude runs this.
    except: runtime.env("CLAUDE_CODE_SESSION_ID"),
    limit: Number(values.limit ?? DEFAULT_LIMIT) || Infinity,
    excerpts: values.in ? LOOK_UP : GLANCE,
    onProgress: progress.report,
  });
  progress.end();
  for (const gap of gaps) printProblem(gap);
  const where = values.all || values.in ? "." : ` of ${plainText(project)}. --all searches every project.`;
  if (values.json) printJson(hits);
  else if (hits.length > 0) printHits(hits, matching - hits.length, values.all ?? false);
  else print(`Nothing matches in ${plural(searched, "conversation")}${where}\n`);
}
