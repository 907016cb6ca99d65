import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FEATURES } from "../../lib/contract/install-record.ts";
import { applyChanges } from "../../lib/install/apply.ts";
import { hookGroups } from "../../lib/install/registration.ts";
import { settingsChanges } from "../../lib/install/settings.ts";

const path = join(mkdtempSync(join(process.env.HOME, "settings-")), "settings.json");
const isBatons = ({ command }) => String(command).includes("/hooks/baton/");
const own = { hooks: [{ type: "command", command: "echo mine" }] };

function register(features, blanks) {
  const changes = settingsChanges(path, { groups: hookGroups("project", features), isBatons, blanks });
  applyChanges(changes);
  return changes;
}

const read = () => readFileSync(path, "utf8");
const parsed = () => JSON.parse(read().replace("\uFEFF", ""));

function roundTrip(original) {
  writeFileSync(path, original);
  const blanks = {};
  for (const features of [["format"], FEATURES, ["notify"], FEATURES]) {
    register(features, blanks);
    for (const [event, group] of hookGroups("project", features)) expect(parsed().hooks[event]).toContainEqual(group);
    expect(register(features, blanks)).toEqual([]);
  }
  const installed = read();
  register([], blanks);
  expect(read()).toBe(original);
  return installed;
}

test.each([
  "",
  "\n",
  "{}",
  "{ }\n",
  "\uFEFF{\r\n}\r\n",
  '{"hooks":{}}',
  '{\n  "hooks": {\n    "Stop": [\n    ]\n  }\n}',
  '{ "model" : "opus" ,\n\n\n "env":{"A":"\\u00e9 ș"}   }  \n\n',
  '{"hooks":{"Stop":[]},"hooks":{"Stop":[{"hooks":[]}]}}',
  '{"hooks":{"Later":7,"CwdChanged":null},"n":1.50e3}',
])("%j comes back byte for byte", (original) => {
  expect(roundTrip(original)).toContain("stop.ts");
});

test("so does any layout of any hooks", () => {
  const space = fc.constantFrom("", " ", "\n", "\r\n\t", "\n\n    ");
  const hooks = fc.dictionary(
    fc.constantFrom("Stop", "PreToolUse", "Setup"),
    fc.array(fc.constant(own), { maxLength: 2 }),
  );
  const settings = fc.record({ model: fc.string(), hooks, other: fc.jsonValue({ maxDepth: 2 }) }, { requiredKeys: [] });
  const layOut = (value, spaces) => JSON.stringify(value, null, 1).replace(/\n */g, () => spaces.next().value);
  fc.assert(
    fc.property(settings, fc.infiniteStream(space), (value, spaces) => void roundTrip(layOut(value, spaces))),
    { numRuns: 60 },
  );
});

test("new entries follow the file's indentation and line ends, after the user's own", () => {
  const layOut = (value) => `\uFEFF${JSON.stringify(value, null, "\t")}\n`.replaceAll("\n", "\r\n");
  const installed = roundTrip(layOut({ hooks: { Stop: [own] }, model: "opus" }));
  const value = JSON.parse(installed.slice(1));
  expect(installed).toBe(layOut(value));
  expect([Object.keys(value), value.hooks.Stop[0]]).toEqual([["hooks", "model"], own]);
});

test("a file that the install made is removed, unless the user has added to it", () => {
  for (const more of ["", '\n  "model": "opus",']) {
    rmSync(path, { force: true });
    const blanks = {};
    register(FEATURES, blanks);
    writeFileSync(path, read().replace("{", `{${more}`));
    register([], blanks);
    expect(existsSync(path) && read()).toBe(Boolean(more) && '{\n  "model": "opus"\n}\n');
  }
});

test("an old entry is replaced where it stands, and one that shares a group leaves the user's hook there", () => {
  const old = { type: "command", command: "/x/hooks/baton/hooks/stop.ts" };
  const hooks = { Stop: [{ hooks: [old] }, own, { hooks: [old] }], Setup: [{ hooks: [old, ...own.hooks] }] };
  writeFileSync(path, JSON.stringify({ hooks }));
  register(["gate"], {});
  expect(parsed().hooks).toMatchObject({ Stop: [hookGroups("project", ["gate"]).get("Stop"), own], Setup: [own] });
});

test.each([
  ['{\n  "a": 1\n  "b": 2\n}', "line 3: invalid JSON (comma expected)"],
  ['{\n  // mine\n  "a": 1\n}', "line 2: invalid JSON (a comment)"],
  ['{\r\n  "a": 1,\r\n}', "line 2: invalid JSON (a trailing comma)"],
  ["\n[]", "line 2: the file must hold one JSON object"],
  ['{\n"hooks": []}', 'line 2: "hooks" must be an object'],
  ['{"hooks": {\n"Stop": {}}}', 'line 2: "Stop" must be a list'],
  [Buffer.from('{"a":"é"}', "latin1"), "not UTF-8"],
  [Buffer.from('\uFEFF{"a":1}', "utf16le"), "not UTF-8"],
])("%j is refused with its cause", (text, cause) => {
  writeFileSync(path, text);
  expect(() => register(FEATURES, {})).toThrow(cause);
  expect(readFileSync(path)).toEqual(Buffer.from(text));
});

test("a change made by someone else meanwhile is not overwritten", () => {
  writeFileSync(path, "{}");
  const changes = settingsChanges(path, { groups: hookGroups("user", FEATURES), isBatons, blanks: {} });
  writeFileSync(path, '{"model":"opus"}');
  expect(() => applyChanges(changes)).toThrow("changed meanwhile");
  expect(read()).toBe('{"model":"opus"}');
});
