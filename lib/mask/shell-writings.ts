// The text that a command line puts into files. A program that only uses a secret, as curl does, writes none.
import { filesCopied, filesWritten } from "../commands/line.ts";
import { basename } from "../deps/path.ts";
import type { KnownValues } from "../secrets/known-values.ts";
import { fileText } from "./written-file.ts";

/** A file, and text that goes into it. */
export interface Writing {
  path: string;
  text: string;
}

const PIPELINE = String.raw`(?:"(?:[^"\\]|\\[\s\S])*"|'[^']*'|[^\n;&"'])*`;
const PRINTS = new RegExp(String.raw`\b(?:echo|printf|printenv|sed|perl)\b${PIPELINE}`, "g");
const HEREDOC = /^(.*\b(?:cat|tee)\b.*<<-? ?(["'\\]?)(\w+).*)\n((?:(?!\t*\3$).*\n)*)/gm;
const QUOTED = /("(?:[^"\\]|\\[\s\S])*")|'[^']*'/g;
const VARIABLE = /(?:(?<!\\)\$\{?|\bprintenv )([A-Za-z_]\w*)(?!\w|:?\+|:\d)/g;
/** What goes through one of these is no longer the value, but perhaps its hash or its length. */
const PIPES_ELSEWHERE = /\|(?! ?(?:\||(?:sudo )?tee\b))/;

/** The secrets of the variables that `text` expands. */
function expansions(text: string, known: KnownValues): string {
  const names = new Set(Array.from(text.matchAll(VARIABLE), ([, name]) => name));
  const isExpanded = (name: string) => names.has(name.split(".")[0]);
  return Array.from(known, ([value, name]) => (isExpanded(name) ? `${value}\n` : "")).join("");
}

export function shellWritings(command: string, cwd: string, known: KnownValues): Writing[] {
  const printed = Array.from(command.matchAll(PRINTS), ([statement]) => statement)
    .filter((statement) => !PIPES_ELSEWHERE.test(statement.replace(QUOTED, "")))
    .map((statement) => ({ statement, text: statement + expansions(statement.replace(QUOTED, "$1"), known) }));
  const heredocs = Array.from(command.matchAll(HEREDOC), ([, statement = "", quote, , body = ""]) => ({
    statement,
    text: quote ? body : body + expansions(body, known),
  }));
  const spelled = filesWritten(command, cwd).flatMap((path) =>
    [...printed, ...heredocs]
      .filter(({ statement }) => statement.split(/[\s"'<>/]/).includes(basename(path)))
      .map(({ text }) => ({ path, text })),
  );
  return [...spelled, ...filesCopied(command, cwd).map(({ from, to }) => ({ path: to, text: fileText(from) }))];
}
