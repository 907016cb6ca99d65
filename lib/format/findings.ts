import { redact } from "../secrets/redact.ts";
import { asObjects, asString, type JsonObject } from "../text/json.ts";
import { plainText } from "../text/plain.ts";
import { clip, someOf } from "../text/shorten.ts";
import type { EditedFile } from "./edited-file.ts";

const MOST_FINDINGS = 15;
const MOST_PLACES = 8;

/** Turns ShellCheck's `json1` output into one line for each distinct message, errors first. */
export function describeFindings(file: EditedFile, output: JsonObject): string | undefined {
  // Faults in an rc file are reported too, under that file's name.
  const comments = asObjects(output.comments).filter((comment) => !/shellcheckrc$/.test(asString(comment.file)));
  const ranked = ["error", "warning"].flatMap((wanted) => comments.filter(({ level }) => level === wanted));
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
