/** A code block that nothing in `text` can close. */
export function codeBlock(text: string, language = ""): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

export const blockQuote = (text: string): string =>
  text
    .split("\n")
    .map((line) => (line ? `> ${line}` : ">"))
    .join("\n");

export const escapeHtml = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** A tag, an image, or a link to anything but the web or a plain path. */
const LIVE_MARKUP = /<[a-z/!?]|!\[|\][(:](?!\s?(?:https?:|[\w./#-]{1,500}[\s)]))/i;

/**
 * Markdown that cannot act or reach beyond itself. The quote ends any fence that it leaves open. Whether a tag is inside
 * a code span depends on the renderer, so a text with one is shown as source.
 */
export const containedMarkdown = (markdown: string): string =>
  LIVE_MARKUP.test(markdown) ? codeBlock(markdown, "markdown") : blockQuote(markdown);
