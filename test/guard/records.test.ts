// The examples that stand beside each rule and each program.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, inject, test } from "vitest";
import { GIT_COMMANDS } from "../../lib/commands/programs/git.ts";
import { PROGRAMS } from "../../lib/commands/programs/index.ts";
import { UNLISTED } from "../../lib/commands/programs/unlisted.ts";
import { RULES } from "../../lib/rules/index.ts";
import { CHECKOUT, Machine } from "../support/machine.ts";
import { MANUAL_PATH, withRuleTable } from "./manual.ts";
import { furnish, ruleFor, SECRET } from "./scene.ts";

const [programs, gitCommands] = [PROGRAMS, GIT_COMMANDS].map((shelves) => shelves.flatMap(({ records }) => records()));
const machine = furnish(new Machine({ git: false, ...inject("installed") }));
afterAll(() => machine.remove());

/** Each command with the rule that stops it first, or "pass". */
async function rulesFor(commands) {
  const rules = {};
  for (const command of commands) rules[command] = await ruleFor(machine, command, { env: { DEPLOY_TOKEN: SECRET } });
  return rules;
}
const all = (commands, rule) => Object.fromEntries(commands.map((command) => [command, rule]));

describe("rules", () => {
  test.each(Object.entries(RULES))(
    "%s stops its examples, and passes the others and its own advice",
    async (id, rule) => {
      const advice = Array.from(rule.instead.matchAll(/`([^`]+)`/g), ([, command]) => command);
      const wanted = { ...all(rule.stops, id), ...all([...rule.passes, ...advice], "pass") };
      expect(await rulesFor(Object.keys(wanted))).toEqual(wanted);
    },
  );

  test("only those that no command shows by itself lack examples", () => {
    const bare = Object.keys(RULES).filter((id) => RULES[id].stops.length === 0 || RULES[id].passes.length === 0);
    expect(bare).toEqual(["delete.unsaved", "prompt.credential", "path.protected"]);
  });

  test("the manual has the table that `bun test/guard/manual.ts` writes", () => {
    const manual = readFileSync(MANUAL_PATH, "utf8");
    expect(withRuleTable(manual.replace("`delete.vital` ", "`delete.other` "))).toBe(manual);
  });
});

describe("programs", () => {
  const records = [...programs, ...gitCommands, ...UNLISTED];

  test("each one's examples get the rule that stands beside them", async () => {
    const wanted = Object.assign(
      {},
      ...records.map(({ stops, passes = [] }) => ({ ...stops, ...all(passes, "pass") })),
    );
    expect(await rulesFor(Object.keys(wanted))).toEqual(wanted);
  });

  test("an installed copy, which sets records up late, finds the same in them as the checkout", async () => {
    const examples = records.flatMap(({ stops = {}, passes = [] }) => [...Object.keys(stops), ...passes]);
    const input = examples.map((example) => `(${example}\n)`).join("\n");
    const explained = async (folder) =>
      (await machine.run([join(folder, "lib/cli/main.ts"), "explain", "-"], { input })).stdout;
    const fromCheckout = await explained(CHECKOUT);
    expect(fromCheckout).toContain("`dagster asset wipe --all` cannot be undone");
    expect(await explained(machine.copy)).toBe(fromCheckout);
  });

  test("each has an example, and one for every rule that it names", () => {
    const lacking = records.filter((record) => {
      const shown = Object.values(record.stops ?? {});
      const named = [record, ...(record.does ?? [])].flatMap(({ breaks }) => breaks ?? []);
      return shown.length + (record.passes?.length ?? 0) === 0 || named.some((rule) => !shown.includes(rule));
    });
    expect(lacking.map(({ names }) => names[0])).toEqual([]);
  });

  test.each([[programs], [gitCommands]])("no name has two records", (list) => {
    const names = list.flatMap((record) => record.names);
    expect(names.filter((name, at) => names.indexOf(name) !== at || name !== name.toLowerCase())).toEqual([]);
  });
});
