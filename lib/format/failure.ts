import { basename, dirname } from "../deps/path.ts";
import { learnIgnoredSecrets } from "../secrets/machine.ts";
import { redact } from "../secrets/redact.ts";
import { isSecretFileName } from "../secrets/secret-file-names.ts";
import { plainText } from "../text/plain.ts";
import { clip } from "../text/shorten.ts";
import type { EditedFile } from "./edited-file.ts";
import type { Formatter } from "./formatter.ts";

const MOST_LINES = 20;
const LINE_LENGTH = 200;
const MOST_CHARACTERS = 2000;
/** Deno gives the place of a fault in JSON or YAML only on the next line. */
const POINTS_AT_A_FAULT = /^Error formatting: |\d:\d|\bline \d|\bpars(?:e|ing)\b/i;
/** Reports of a syntax error that leave out where the text came from. */
const NAMES_NO_FILE = /syntax ?error|^error: (?:parse error at )?line \d/i;
/** Stack frames of Node, Ruby and Elixir. */
const STACK_FRAME = /^\s+(?:at .*\)$|from .*:in |\(\w+ [\d.]+\) )/;

/** Where a syntax error is reported, or -1. It names the file and a place in it, as a broken config does not. */
async function faultIndex(lines: string[], file: EditedFile): Promise<number> {
  // Imported late, since Deno would load it at every edit.
  const { unescape: decodeUrl } = await import("node:querystring");
  const name = basename(file.path);
  const pointsIntoFile = (line: string) =>
    [name, "stdin", "<standard input>"].some((spelling) => line.includes(spelling)) &&
    POINTS_AT_A_FAULT.test(line.replaceAll(file.path, "").replaceAll(name, ""));
  const index = lines.findIndex((line) => pointsIntoFile(line) || pointsIntoFile(decodeUrl(line)));
  const blamesConfig = lines.some((line) => /config/i.test(line));
  return index >= 0 || blamesConfig ? index : lines.findIndex((line) => NAMES_NO_FILE.test(line));
}

function trim(lines: string[], file: EditedFile): string {
  // Redacted with what follows, since a private key that is cut short is not recognised.
  const shown = redact(lines.slice(0, 10 * MOST_LINES).join("\n"))
    .split("\n", MOST_LINES)
    .map((line) => clip(line.replace(/━+/g, "").trimEnd(), LINE_LENGTH + file.path.length));
  return clip(shown.join("\n") + (lines.length > MOST_LINES ? "\n…" : ""), MOST_CHARACTERS);
}

/** What Claude should hear of a formatter's failure. Throws what only the user can mend. */
export async function describeFailure(
  { name, explains }: Formatter,
  file: EditedFile,
  output: string,
): Promise<string> {
  const lines = plainText(output)
    .split("\n")
    .filter((line) => line.trim() && !STACK_FRAME.test(line));
  const fault = await faultIndex(lines, file);
  await learnIgnoredSecrets();
  // A tool quotes the lines around a fault.
  const isSecret = isSecretFileName(basename(file.path), basename(dirname(file.path)));
  if (fault >= 0 && isSecret) {
    const place = /\b\d+:\d+|\bline \d+/i.exec(lines[fault]?.replaceAll(file.path, "") ?? "")?.[0];
    return `${name} could not parse ${file.label}${place ? ` (${place})` : ""}, so it is not formatted.`;
  }
  if (fault >= 0) {
    // Some tools say what is wrong before they say where, and some begin with a page of notices.
    const report = trim(lines.slice(fault > MOST_LINES / 2 ? fault : 0), file);
    return `${name} could not parse ${file.label}, so it is not formatted:\n${report}`;
  }
  // Without the file's path, the same fault is the same message, which the user sees once.
  const cause = explains?.output.test(output)
    ? explains.as
    : trim(lines, file).replaceAll(file.path, "the edited file");
  throw new Error(`${name} failed: ${cause || "it gave no reason."}`);
}
