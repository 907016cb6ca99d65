/** A code block that nothing in `text` can close. */
export function codeBlock(text: string, language = ""): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n+$/, "")}\n${fence}`;
}

export const escapeHtml = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

// An escaped character, a code span, or else a character that could start HTML or a span over several lines.
const INLINE = /\\[!-/:-@[-`{-~]|(?<!`)(`{1,3})(?!`)[^\n]{1,500}?(?<!`)\1(?!`)|[`<]|~(?=~~)|!(?=\[)/g;

function inertLine(line: string): string {
  const escaped = line.replace(INLINE, (match, span?: string) => {
    // A table cuts its cells at "|" before it looks for code spans.
    if (span) return match.includes("|") ? match.replaceAll("<", "&lt;") : match;
    return match === "<" ? "&lt;" : match.length === 1 ? `\\${match}` : match;
  });
  return escaped.replace(/^ {0,3}#{1,2}(?= )/, "###");
}

/** Markdown that keeps its formatting, but holds no live HTML or image, leaves no fence open and no top-level heading. */
export function containedMarkdown(markdown: string): string {
  const output: string[] = [];
  let block: { marks: string; indent: number; language: string; lines: string[] } | undefined;
  const close = () => {
    if (block) output.push(codeBlock(block.lines.join("\n"), block.language));
    block = undefined;
  };
  for (const line of markdown.split("\n")) {
    const [, indent = "", marks, info = ""] = /^([ \t]*)(`{3,}|~{3,})([^`]*)$/.exec(line) ?? [];
    if (block && marks?.startsWith(block.marks) && !info.trim()) close();
    else if (block) block.lines.push(line.slice(0, block.indent).trim() ? line : line.slice(block.indent));
    else if (marks)
      block = { marks, indent: indent.length, language: /^\s*([\w+-]*)/.exec(info)?.[1] ?? "", lines: [] };
    else output.push(inertLine(line));
  }
  close();
  return output.join("\n");
}
