import { redact } from "../secrets/redact.ts";
import { readText } from "../system/read-files.ts";
import { asObjects, asString, type JsonObject } from "../text/json.ts";
import { plainText } from "../text/plain.ts";
import { clip } from "../text/shorten.ts";
import { someOf } from "../text/wording.ts";
import type { EarlierText } from "./earlier-text.ts";
import type { EditedFile } from "./edited-file.ts";

const MOST_FINDINGS = 15;
const MOST_PLACES = 8;

/** Whether the line of that number is one that the file did not have before. */
function editedLines({ path }: EditedFile, earlierText: EarlierText): (line: number) => boolean {
  const text = readText(path) ?? "";
  const old = new Set(earlierText(text)?.split("\n"));
  const lines = text.split("\n");
  return (line) => !lines[line - 1] || !old.has(lines[line - 1] ?? "");
}

/** Turns ShellCheck's `json1` output into one line for each distinct message, errors first. */
export function describeFindings(file: EditedFile, output: JsonObject, earlierText: EarlierText): string | undefined {
  // Faults in an rc file are reported too, under that file's name.
  const comments = asObjects(output.comments).filter((comment) => !/shellcheckrc$/.test(asString(comment.file)));
  const isEdited = editedLines(file, earlierText);
  // An error can show far from its cause. A warning on an old line is not this edit's business.
  const ranked = [
    ...comments.filter(({ level }) => level === "error"),
    ...comments.filter(({ level, line }) => level === "warning" && isEdited(Number(line))),
  ];
  const groups = Map.groupBy(ranked, ({ code, level, message }) => `SC${code} (${level}): ${asString(message)}`);
  if (groups.size === 0) return undefined;
  const lines = [...groups].slice(0, MOST_FINDINGS).map(([finding, group]) => {
    const places = [...new Set(group.map(({ line }) => String(line)))];
    const where = `${places.length > 1 ? "lines" : "line"} ${someOf(places, MOST_PLACES)}`;
    return `${where}: ${clip(redact(plainText(finding)), 250)}`;
  });
  if (groups.size > MOST_FINDINGS) lines.push(`and ${groups.size - MOST_FINDINGS} more`);
  return [`ShellCheck on ${file.label}:`, ...lines].join("\n");
}
