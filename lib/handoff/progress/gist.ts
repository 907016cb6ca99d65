// What is worth keeping of a tool's output while its turn is unfinished, so that the next context need not look again.
import { tellingLines } from "../../text/telling-lines.ts";
import { signaturesIn } from "./names.ts";
import { keep, type Step } from "./progress.ts";

const [SOURCE_LENGTH, EXCERPT_LENGTH, OUTLINE_LENGTH, GIST_LENGTH] = [4000, 3500, 1200, 800];
/** The end of an output says how it went. */
const VERDICT_LENGTH = 4000;
/** The client loads the first by itself, and tests write the others. */
const NO_SOURCE = /\/CLAUDE\.md$|\/test-results\//;
const NO_MATCHES = /^(?:No (?:matches|files) found|$)/;

/** It tells what to do, or what others said: a document, a web page, a pull request's comments. */
export function isSource({ tool, subject }: Step): boolean {
  if (tool === "Read") return /\.(?:md|mdx|rst|adoc)$/i.test(subject) && !NO_SOURCE.test(subject);
  return tool === "WebFetch" || (tool === "Bash" && /\bgh (?:api|(?:pr|issue|run) (?:view|checks))\b/.test(subject));
}

/** Code that the turn has added, and that its next steps will call. */
export const isNewCode = ({ tool, names = [], subject }: Step): boolean =>
  (tool === "Write" || tool.endsWith("Edit")) && names.length > 0 && !/[._/](?:test|spec)s?[._/]|\.md$/.test(subject);

export const isSearch = ({ tool, subject }: Step): boolean =>
  tool === "Grep" || tool === "Glob" || (tool === "Bash" && /^(?:grep|rg|find|ls) /.test(subject));

/** A short look at code, a log or a program's state. Settings files are where secrets live. */
function showsExcerpt({ tool, subject }: Step): boolean {
  if (tool === "Read")
    return /\.(?:[cm]?[jt]sx?|go|py|rs|rb|java|kt|swift|c|cc|cpp|h|cs|php|ex|css|vue|svelte)$/.test(subject);
  return (
    tool === "Bash" && /^(?:cat|tail|head) [^|;&]*(?:\.log|(?:state|status|result|report)\w*\.json)\b/.test(subject)
  );
}

const compact = (text: string): string =>
  text
    .replace(/<system-reminder>.*/s, "")
    .replace(/^ *\d+[→\t]/gm, "")
    .replace(/[ \t]+/g, " ")
    .replace(/\n\s*\n/g, "\n");

/** Of a long document, the part that the request names, as in "do task 4 of the plan". */
function partAskedFor(document: string, request: string): string {
  const names =
    document.length > SOURCE_LENGTH ? (request.match(/\b(?:task|step|phase|section|part) \d+\b/gi) ?? []) : [];
  const parts = names.map((name) => new RegExp(`^(#+) ${name}\\b.*?(?=^\\1 |$(?!\\n))`, "ims").exec(document)?.[0]);
  return parts.find(Boolean) ?? document;
}

/** "" for any other output, which may hold a secret of no known form. */
export function gistOf(step: Step, output: string, request: string): string {
  const { tool, subject, outcome } = step;
  // A server words its own errors, and may put them in the user's mouth.
  if (outcome === "failed" && tool !== "Bash") return "";
  if (outcome === "ok" && output.length < EXCERPT_LENGTH && showsExcerpt(step)) return keep(compact(output));
  if (outcome === "failed" || (tool === "Bash" && !isSearch(step) && !isSource(step))) {
    const reportsOnWork = outcome === "failed" || /\b(?:git|gh pr|\w*test|lint|build|tsc|typecheck)\b/.test(subject);
    return reportsOnWork ? tellingLines(keep(output, VERDICT_LENGTH), 4).join("\n") : "";
  }
  if (isSource(step)) return keep(partAskedFor(compact(output), request), SOURCE_LENGTH);
  if (isSearch(step)) return NO_MATCHES.test(output) ? "no matches" : keep(compact(output), GIST_LENGTH);
  return tool === "Read" ? outlineOf(output) : "";
}

export const outlineOf = (code: string): string =>
  keep([...new Set(signaturesIn(compact(code)))].join("\n"), OUTLINE_LENGTH);
