// What a conversation refers to outside the work tree: pull requests, issues, runs of CI, branches and pages.
import { append, keep, type Progress } from "./progress.ts";

const MOST_LINKS = 20;
/** More than this in one text is a log or a listing. */
const MOST_IN_ONE = 5;
const URL = /https?:\/\/[\w.-]+(?::\d+)?(?:[/?#][^\s"'`<>()[\]{}|\\]{0,500})?/g;
const BOILERPLATE = /\/\/(?:claude\.(?:com|ai)|(?:www\.)?(?:example\.\w+|w3\.org))|\/pull\/new\/|\$/;
/** Trying out a server under development would otherwise crowd out all else. */
const MOST_PER_SERVER = 3;
const LOCAL_SERVER = /^http:\/\/(?:localhost|[\d.]+):\d+/;
const BY_NUMBER = /\bgh (pr|issue|run) \w+ (\d+)|\brepos\/\S+?\/(pull|issue)s\/(\d+)/g;
const BRANCH =
  /\bgit (?:checkout|switch|push|merge|rebase)(?: -(?!-(?:ours|theirs)?\s)[\w-]+| origin)* (\w+(?:\/[\w-]+)+)(?![\w./-])/g;
const KINDS: Record<string, string> = { pr: "pull request", pull: "pull request", issue: "issue", run: "CI run" };

export function noteLink(progress: Progress, link: string): void {
  const text = keep(link);
  // A pull request's address says more than its number.
  const number = /^pull request (\d+)$/.exec(text)?.[1];
  const known = progress.links.find((each) => number && each.endsWith(`/pull/${number}`)) ?? text;
  const server = LOCAL_SERVER.exec(text)?.[0];
  const others = progress.links.filter((each) => each !== known);
  const surplus = others.filter((each) => server && each.startsWith(server)).slice(0, 1 - MOST_PER_SERVER);
  progress.links = others.filter((each) => !surplus.includes(each));
  append(progress.links, known, MOST_LINKS);
}

export function noteLinksIn(progress: Progress, text: string): void {
  const found = text.includes("://") ? [...new Set(keep(text).match(URL))] : [];
  const links = found.map((link) => link.replace(/[.,:;!?*]+$/, "")).filter((link) => !BOILERPLATE.test(link));
  if (links.length <= MOST_IN_ONE) for (const link of links) noteLink(progress, link);
}

export function noteReferences(progress: Progress, command: string, output: string): void {
  // What follows is a message or a file's content.
  const [line = ""] = command.slice(0, 2000).split(/<<| -m | --body /, 1);
  noteLinksIn(progress, line);
  for (const [, kind, number, apiKind = "", apiNumber] of line.matchAll(BY_NUMBER))
    noteLink(progress, `${KINDS[kind ?? apiKind]} ${number ?? apiNumber}`);
  for (const [, name] of line.matchAll(BRANCH)) noteLink(progress, `branch ${name}`);
  const made = /\b(?:gh|glab) (?:pr|mr|issue) (?:create|view)/.test(line);
  const address = made && /https:\/\/\S+?\/(?:pull|issues|merge_requests)\/\d+/.exec(output.slice(0, 2000))?.[0];
  if (address) noteLink(progress, address);
}
