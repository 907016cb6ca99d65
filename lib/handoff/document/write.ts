import { blockQuote } from "../../text/markdown.ts";
import { FORMAT_VERSION, type Handoff, isQuoted, type Section } from "./handoff.ts";
import { renderItem } from "./item.ts";
import { formatLedger, type WrittenSection } from "./ledger.ts";

export const LEDGER_MARK = "baton:generated";

/** Every line of an item is indented or quoted, so nothing in it can pass for the file's own structure. */
export function formatItem(title: string, item: string): string {
  if (isQuoted(title)) return `${blockQuote(item)}\n\n`;
  return `- ${item.includes("\n") ? item.replace(/\n(?!\n)/g, "\n  ") : item}\n`;
}

export const formatTitle = (title: string): string => (title ? `## ${title}\n\n` : "");

export const renderSections = (sections: Section[], now?: number): WrittenSection[] =>
  sections.map(({ title, items }) => ({ title, items: items.map((item) => renderItem(item, now)) }));

export function formatSections(sections: WrittenSection[]): string {
  return sections
    .map(({ title, items }) => (formatTitle(title) + items.map((item) => formatItem(title, item)).join("")).trimEnd())
    .join("\n\n");
}

/** JSON leaves these as they are, and a terminal acts on them. */
const HIGH_CONTROLS = /[\x7f-\x9f]/g;

/** Either form is also valid YAML. */
function formatValue(value: string): string {
  if (/^[\w/](?:[\w/.+-]|:(?=\d))*$/.test(value)) return value;
  return JSON.stringify(value).replace(HIGH_CONTROLS, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
}

export function formatHandoff(handoff: Handoff): string {
  const { header, sections } = handoff;
  const fields = Object.entries(header).flatMap(([key, value]) => (value ? [`${key}: ${formatValue(value)}`] : []));
  const frontMatter = ["---", `baton: ${FORMAT_VERSION}`, ...fields, "---"].join("\n");
  const body = formatSections(renderSections(sections));
  return `${frontMatter}\n\n# Handoff\n\n${body}\n\n<!-- ${LEDGER_MARK} ${formatLedger(handoff)} -->\n`;
}
