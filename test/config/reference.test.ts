import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fromJSONSchema } from "zod";
import { defaultConfig } from "../../lib/config/load.ts";
import { freshMachine } from "../support/fresh.ts";
import { CHECKOUT } from "../support/machine.ts";
import { DOCS_PATH, jsonSchema, keyTable, SCHEMA_PATH } from "./reference.ts";

const docs = readFileSync(DOCS_PATH, "utf8");

test("the schema and the docs are in step with the code (else: bun test/config/reference.ts && make format)", () => {
  expect(JSON.parse(readFileSync(SCHEMA_PATH, "utf8"))).toEqual(jsonSchema());
  const unpadded = (text) => text.replace(/ +\|/g, " |").replace(/-{3,}/g, "---");
  expect(unpadded(docs)).toContain(keyTable());
});

test("the docs' example is valid, and its $schema leads to a schema that tells right from wrong", async () => {
  const machine = freshMachine({ git: false });
  const example = /```json\n(.*?)```/s.exec(docs)[1];
  machine.write(".claude/baton.json", example);
  expect(await machine.baton(["config"])).toMatchObject({ code: 0, stderr: "" });

  const text = machine.read(join(machine.copy, "../..", JSON.parse(example).$schema));
  expect((await machine.baton(["config", "--schema"])).stdout).toBe(text);
  const accepts = (value) => fromJSONSchema(JSON.parse(text)).safeParse(value).success;
  const values = [JSON.parse(example), defaultConfig(), { gaet: {} }, { gate: { timeoutSeconds: "5" } }];
  expect(values.map(accepts)).toEqual([true, true, false, false]);
});

test("docs/doctor.md lists exactly the doctor's checks", () => {
  const machine = freshMachine({ git: false });
  const source = machine.files(join(CHECKOUT, "lib/doctor")).map((file) => machine.read(file));
  const checks = Array.from(source.join().matchAll(/(?:fault|warning)\)?\(\s*"([a-z-]+)"/g), ([, check]) => check);
  const page = machine.read(join(CHECKOUT, "docs/doctor.md"));
  const listed = Array.from(page.matchAll(/^\| `([a-z][a-z-]+)` +\|/gm), ([, check]) => check);
  expect(listed.sort()).toEqual([...new Set(checks)].sort());
});
