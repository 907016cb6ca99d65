// Usage: bun test/config/reference.ts && make format
// Writes the JSON Schema of baton.json, and the table of keys in docs/config.md, from lib/config/sections.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toJSONSchema } from "zod";
import { SECTIONS } from "../../lib/config/sections/index.ts";
import { CHECKOUT } from "../support/machine.ts";

export const SCHEMA_PATH = join(CHECKOUT, "lib/config/baton.schema.json");
export const DOCS_PATH = join(CHECKOUT, "docs/config.md");

const mapValues = (table, change) =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value)]));
const closedObject = (properties) => ({ type: "object", properties, additionalProperties: false });

function describe(setting) {
  const { $schema, ...schema } = toJSONSchema(setting.schema(), { target: "draft-7" });
  return { description: setting.about, ...schema, default: setting.default };
}

export function jsonSchema() {
  const sections = mapValues(SECTIONS, (section) => closedObject(mapValues(section, describe)));
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "baton.json",
    allowComments: true,
    allowTrailingCommas: true,
    ...closedObject({ $schema: { type: "string" }, ...sections }),
  };
}

const IN_PROJECT = { undefined: "yes", never: "no", trusted: "after trust" };

/** The table of keys, and after it what each value that is not a flag must be. */
export function keyTable() {
  const settings = Object.entries(SECTIONS).flatMap(([section, keys]) =>
    Object.entries(keys).map(([key, setting]) => ({ ...setting, name: `\`${section}.${key}\`` })),
  );
  const rows = settings.map(({ name, about, default: value, inProject }) => [
    name,
    `\`${JSON.stringify(value)}\``,
    about,
    IN_PROJECT[inProject] ?? "partly",
  ]);
  const table = [["Key", "Default", "Meaning", "In a project"], Array(4).fill("---"), ...rows];
  const byValue = Map.groupBy(
    settings.filter((setting) => typeof setting.default !== "boolean"),
    ({ expects }) => expects,
  );
  const values = Array.from(
    byValue,
    ([expects, alike]) => `- ${alike.map(({ name }) => name).join(", ")}: ${expects}.\n`,
  );
  return `${table.map((cells) => `| ${cells.join(" | ")} |\n`).join("")}\n${values.join("")}`;
}

if (import.meta.main) {
  writeFileSync(SCHEMA_PATH, `${JSON.stringify(jsonSchema(), null, 2)}\n`);
  const docs = readFileSync(DOCS_PATH, "utf8");
  writeFileSync(DOCS_PATH, docs.replace(/^\| Key .*\n(?:\|.*\n)*(?:\n(?:- .*\n)+)?/m, keyTable));
}
