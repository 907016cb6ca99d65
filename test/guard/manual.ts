// Usage: bun test/guard/manual.ts
// Writes the table of rules in docs/guard-rules.md, from lib/rules.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { RULES } from "../../lib/rules/index.ts";
import { CHECKOUT } from "../support/machine.ts";

export const MANUAL_PATH = join(CHECKOUT, "docs/guard-rules.md");

function ruleTable() {
  const code = (text) => (text ? `\`${text.replaceAll("|", "\\|")}\`` : "");
  const rules = Object.entries(RULES).map(([id, { verdict, about, stops }]) => [
    code(id),
    verdict,
    about,
    code(stops[0]),
  ]);
  const rows = [["Rule", "Default", "Stops", "Example"], ...rules];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const lines = rows.toSpliced(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  return lines.map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |\n`).join("");
}

export const withRuleTable = (manual) => manual.replace(/^\| Rule .*\n(?:\|.*\n)*/m, ruleTable);

if (import.meta.main) writeFileSync(MANUAL_PATH, withRuleTable(readFileSync(MANUAL_PATH, "utf8")));
