import { blockQuote } from "../../text/markdown.ts";
import { FORMAT_VERSION, type Handoff, isQuoted, type Section } from "./handoff.ts";

export const GENERATED_MARK = "baton:generated";

/** Every line of an item is indented or quoted, so nothing in it can pass for the file's own structure. */
export function formatItem(title: string, item: string): string {
  if (isQuoted(title)) return `${blockQuote(item)}\n\n`;
  return `- ${item.replace(/\n(?!\n)/g, "\n  ")}\n`;
}

export const formatTitle = (title: string): string => (title ? `## ${title}\n\n` : "");

export function formatSections(sections: Section[]): string {
  return sections
    .map(({ title, items }) => (formatTitle(title) + items.map((item) => formatItem(title, item)).join("")).trimEnd())
    .join("\n\n");
}

/** Either form is also valid YAML. */
const formatValue = (value: string): string =>
  /^[\w/](?:[\w/.+-]|:(?=\d))*$/.test(value) ? value : JSON.stringify(value);

export function formatHandoff({ header, sections, generated }: Handoff): string {
  const fields = Object.entries(header).flatMap(([key, value]) => (value ? [`${key}: ${formatValue(value)}`] : []));
  const frontMatter = ["---", `baton: ${FORMAT_VERSION}`, ...fields, "---"].join("\n");
  return `${frontMatter}\n\n# Handoff\n\n${formatSections(sections)}\n\n<!-- ${GENERATED_MARK} ${generated.join(" ")} -->\n`;
}
