import { unescape as decodeUrl } from "node:querystring";
import { basename } from "../deps/path.ts";
import { redact } from "../secrets/redact.ts";
import { plainText } from "../text/plain.ts";
import { clip } from "../text/shorten.ts";
import type { EditedFile } from "./edited-file.ts";
import type { Formatter } from "./formatter.ts";

const MOST_LINES = 20;
const LINE_LENGTH = 200;
const MOST_CHARACTERS = 2000;
const POINTS_AT_A_FAULT = /\d:\d|\bline \d|\bpars(?:e|ing)\b/i;
/** Stack frames of Node, Ruby and Elixir. */
const STACK_FRAME = /^\s+(?:at .*\)$|from .*:in |\(\w+ [\d.]+\) )/;

/** A syntax error names the file and a place in it. A broken config or a missing plugin does not. */
function blamesTheFile(lines: string[], file: EditedFile): boolean {
  const name = basename(file.path);
  const spellings = [name, "<stdin>", "<standard input>"];
  const pointsIntoIt = (line: string) =>
    spellings.some((spelling) => line.includes(spelling)) &&
    POINTS_AT_A_FAULT.test(line.replaceAll(file.path, "").replaceAll(name, ""));
  const text = lines.join("\n");
  return (
    lines.some((line) => pointsIntoIt(line) || pointsIntoIt(decodeUrl(line))) ||
    (/syntax ?error/i.test(text) && !/config/i.test(text))
  );
}

/** What Claude should hear of a formatter's failure. Throws what only the user can mend. */
export function describeFailure({ name, explains }: Formatter, file: EditedFile, output: string): string {
  const lines = plainText(output)
    .split("\n")
    .filter((line) => line.trim() && !STACK_FRAME.test(line));
  const shown = redact(lines.slice(0, 10 * MOST_LINES).join("\n"))
    .split("\n")
    .slice(0, MOST_LINES)
    .map((line) => clip(line.replace(/━+/g, "").trimEnd(), LINE_LENGTH + file.path.length));
  const trimmed = clip(shown.join("\n") + (lines.length > MOST_LINES ? "\n…" : ""), MOST_CHARACTERS);
  if (blamesTheFile(lines, file)) return `${name} could not parse ${file.label}, so it is not formatted:\n${trimmed}`;
  // Without the file's name, the same fault is the same message, which the user sees once.
  const cause = explains?.output.test(output) ? explains.as : trimmed.replaceAll(file.path, "the edited file");
  throw new Error(`${name} failed: ${cause || "it gave no reason."}`);
}
