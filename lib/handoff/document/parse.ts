import * as z from "../../deps/zod.ts";
import { asString, parseObject } from "../../text/json.ts";
import { plainText } from "../../text/plain.ts";
import { filledText, textLike } from "../../text/shapes.ts";
import { format1Title, fromFormat1 } from "./format-1.ts";
import { FORMAT_VERSION, type Handoff, type Header } from "./handoff.ts";
import { knownTitle } from "./headings.ts";
import { applyLedger, type WrittenSection } from "./ledger.ts";
import { LEDGER_MARK } from "./write.ts";

const FRONT_MATTER = /^\s*---[ \t]*\n(.*?)\n[ \t]*---[ \t]*(?:\n|$)/s;
const LEDGER = new RegExp(`\\n ?<!--\\s*${LEDGER_MARK}([^>]*)-->`, "i");
const UNDERLINED_HEADING = /(?<=\n)(\w[\w ]{0,60})\n(?:={3,}|-{3,}) *(?=\n)/g;

function unquote(value: string): string {
  if (value.startsWith('"')) return asString(parseObject(`{"value":${value}}`)?.value);
  return /^'(.*)'$/.exec(value)?.[1]?.replaceAll("''", "'") ?? value;
}

function parseHeader(frontMatter: string): { format: number; header: Header } {
  const fields: Record<string, string> = {};
  for (const line of frontMatter.split("\n").map((text) => text.trim())) {
    if (!line || line.startsWith("#")) continue;
    const [, key, value = ""] = /^([\w-]+)\s*:\s*(.*)$/s.exec(line) ?? [];
    if (!key) throw new Error(`its header has a line that is not "key: value": ${JSON.stringify(line.slice(0, 60))}`);
    fields[key.toLowerCase()] = unquote(value);
  }
  const { baton, ...header } = fields;
  const format = Number(baton);
  if (format > FORMAT_VERSION)
    throw new Error(`it has format ${baton}, from a newer Baton; this one reads format ${FORMAT_VERSION}`);
  if (format !== 1 && format !== FORMAT_VERSION) throw new Error(`its header lacks "baton: ${FORMAT_VERSION}"`);
  const time = textLike(/^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/);
  const result = z.looseObject({ id: filledText(), updated: time, saved: time }).safeParse(header);
  if (!result.success) throw new Error(`its header has no valid "${result.error.issues[0]?.path.join(".")}"`);
  return { format, header: result.data as Header };
}

type Block = "quote" | "bullet" | "paragraph";

/** Collects sections of items. An item is a block quote, a list item with its indented lines, or a paragraph. */
function parseSections(body: string, titleOf: typeof knownTitle): WrittenSection[] {
  const sections = new Map<string, string[][]>([["", []]]);
  let items = sections.get("") ?? [];
  let block: Block | undefined;
  let isFenced = false;
  const add = (kind: Block, line: string, startsItem = kind !== block) => {
    if (startsItem) items.push([]);
    items.at(-1)?.push(line);
    block = kind;
  };

  for (const line of body.split("\n")) {
    const [, level, heading] = /^ ?(#{1,6})(?!#)\s*(\S.*)$/s.exec(line) ?? [];
    const written = heading?.replace(/[\s#]+$/, "") ?? "";
    const known = titleOf(written);
    // Only a fence that a person typed can be at the margin, and Baton's own headings end one that was left open.
    const isFence = /^(?:```|~~~)/.test(line);
    if (!known && (isFenced || isFence)) {
      add("paragraph", line);
      isFenced = isFenced !== isFence;
    } else if (known || (level && /#\s/.test(line))) {
      const title = known ?? (written.toLowerCase() === "handoff" ? "" : written);
      items = sections.get(title) ?? [];
      sections.set(title, items);
      [block, isFenced] = [undefined, false];
    } else if (block === "bullet" && /^(?: {2}|\t|\s*$)/.test(line)) add("bullet", line.replace(/^(?: {1,2}|\t)/, ""));
    else if (!line.trim()) block = undefined;
    else if (/^ {0,3}>/.test(line)) add("quote", line.replace(/^ {0,3}> ?/, ""));
    else if (/^ {0,3}[-*+]\s/.test(line)) add("bullet", line.replace(/^ {0,3}[-*+]\s/, ""), true);
    else add("paragraph", line);
  }
  return Array.from(sections, ([title, blocks]) => ({
    title,
    items: blocks
      .map((lines) =>
        lines
          .map((line) => line.trimEnd())
          .join("\n")
          .trim(),
      )
      .filter(Boolean),
  })).filter((section) => section.items.length > 0);
}

/** Throws an error that completes the sentence "FILE cannot be read: …". */
export function parseHandoff(fileText: string): Handoff {
  if (fileText.includes("\0")) throw new Error("it is not UTF-8 text");
  const text = plainText(fileText);
  const frontMatter = FRONT_MATTER.exec(text);
  if (!frontMatter)
    throw new Error(text.trim() ? 'it does not start with a header between two "---" lines' : "it is empty");
  const body = `\n${text.slice(frontMatter[0].length)}`;
  const { format, header } = parseHeader(frontMatter[1] ?? "");
  const written = parseSections(
    body.replace(LEDGER, "\n").replace(UNDERLINED_HEADING, "## $1"),
    format === 1 ? format1Title : knownTitle,
  );
  const ledger = LEDGER.exec(body)?.[1] ?? "";
  return { header, ...(format === 1 ? fromFormat1(written, ledger) : applyLedger(written, ledger)) };
}
