// Reads one value out of a text: quoted, bare, or a YAML block.
import { matchAt } from "./spans.ts";

export interface Written {
  start: number;
  end: number;
  value: string;
  isQuoted: boolean;
}

/** A string's prefix, as in `b"…"`, and the quotes of code, of JSON inside JSON, of Markdown and of typeset text. */
const QUOTED =
  /([bruN@]?"""|[bruN@]?["'](?=[^\n])|\\"|`|[“‘]|&quot;)(?:(?<=\\")([^"\n]{0,8000}?)\\"|(?<=")((?:[^"\\\n]|\\.){0,8000})"|(?<=')([^'\n]{0,8000})'|(?<=`)([^`\n]{0,8000})`|(?<=[“‘;])([^\n]{0,200}?)(?:[”’]|&quot;))/y;
/** It ends at white space, a quote, a closing tag, an escaped line end, a colour code, or the next parameter of a URL. */
const BARE_CHARACTER = String.raw`(?:(?![&;,][\w -]{1,40}=|\\[nr"]|</|\]\(|\)\])[^\s"'\`\x1b])`;
const BARE = new RegExp(String.raw`(?:\x1b\[[\d;]{0,20}m)?["']?(${BARE_CHARACTER}{1,300})`, "y");
const REST = new RegExp(`${BARE_CHARACTER}{1,10000}`, "y");
/** What belongs to the sentence or the code around a bare value. */
const CLOSING = /(?:\*\*|[,;.:)}\]]){1,4}$/;

export function valueAt(text: string, position: number): Written | undefined {
  const quoted = matchAt(QUOTED, text, position);
  if (quoted) {
    const value = quoted.slice(2).find((group) => group !== undefined) ?? "";
    const start = position + (quoted[1]?.length ?? 0);
    return { start, end: start + value.length, value, isQuoted: true };
  }
  const bare = matchAt(BARE, text, position);
  if (!bare?.[1]) return undefined;
  const start = position + bare[0].length - bare[1].length;
  const value = /[([{]/.test(bare[1]) ? bare[1].replace(/[,;.]$/, "") : bare[1].replace(CLOSING, "");
  return { start, end: start + value.length, value, isQuoted: false };
}

/** A long bare value is judged by its start. This is where all of it ends. */
export function wholeEnd(text: string, { end, value, isQuoted }: Written): number {
  let position = end;
  if (!isQuoted && value.length > 290) while (matchAt(REST, text, position)) position = REST.lastIndex;
  return position;
}

const INDENTED_LINE = /[ \t]*\r?\n([ \t]+)([^\r\n]+)/y;

/** The lines after `position` that are indented at least as far as the first. */
export function blockAt(text: string, position: number): Written[] {
  const lines: Written[] = [];
  let depth = 0;
  for (let line = matchAt(INDENTED_LINE, text, position); line; line = INDENTED_LINE.exec(text)) {
    const [, indent = "", value = ""] = line;
    depth ||= indent.length;
    if (indent.length < depth || lines.length === 200) break;
    const start = INDENTED_LINE.lastIndex - value.length;
    lines.push({ start, end: start + value.trimEnd().length, value: value.trimEnd(), isQuoted: true });
  }
  return lines;
}
