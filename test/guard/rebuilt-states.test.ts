// Cases that each have a state of their own. Only their set-up is run.
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { casesIn, prepare, ruleFor, statesIn } from "./scene.ts";

/** On macOS the temp folder ignores case. Elsewhere, BATON_CASELESS_DIR may name a folder that does. */
function machineOnTestDisk() {
  const machine = freshMachine({ git: false });
  if (!process.env.BATON_CASELESS_DIR) return machine;
  machine.home = mkdtempSync(join(process.env.BATON_CASELESS_DIR, "home-"));
  machine.env.HOME = machine.home;
  onTestFinished(() => rmSync(machine.home, { recursive: true }));
  return machine;
}

test.each(statesIn("states.txt"))("$title", async ({ setup, cases }) => {
  const machine = machineOnTestDisk();
  const transcript = prepare(machine, setup);
  const rules = [];
  for (const each of cases) rules.push(`${await ruleFor(machine, each, { transcript })} ${each.line}`);
  expect(rules).toEqual(cases.map(({ rule, line }) => `${rule} ${line}`));
});

test("every case from a public report gets its label", async () => {
  const cases = casesIn("reported.jsonl");
  const wrong = [];
  for (const [setup, group] of Map.groupBy(cases, (each) => each.setup)) {
    const machine = machineOnTestDisk();
    const transcript = prepare(machine, setup);
    for (const each of group) {
      const rule = await ruleFor(machine, each, { transcript });
      if ((rule === "pass") !== (each.expect === "pass")) wrong.push({ id: each.id, rule });
    }
  }
  expect(cases).toHaveLength(191);
  expect(wrong).toEqual([]);
});

test("a name in another letter case is judged as the disk would take it", async () => {
  const machine = machineOnTestDisk();
  mkdirSync(join(machine.home, "probe"));
  const ignoresCase = existsSync(join(machine.home, "PROBE"));
  expect(ignoresCase || !process.env.BATON_CASELESS_DIR).toBe(true);
  const setup =
    "put .gitignore dist/; put src/a.ts; put Docs/a.md; save; put src/a.ts edit; put Notes/a.md; put dist/a.js; put .claude/baton.json";
  const transcript = prepare(machine, setup);
  const whereIgnored = {
    "rm -rf SRC": "delete.uncommitted",
    "rm -rf notes/": "delete.uncommitted",
    "rm SRC/*.ts": "delete.uncommitted",
    "cd Src && rm -rf ../NOTES": "delete.uncommitted",
    "mv NOTES DIST/ && rm -rf dist": "delete.uncommitted",
    "rm -rf .GIT": "delete.vital",
    "rm -rf .Git/Objects": "delete.vital",
    ": > SRC/A.TS": "git.discard-changes",
    "rm -rf DIST docs": "pass",
    "rm -rf .CLAUDE": "delete.uncommitted",
  };
  for (const [command, rule] of Object.entries(whereIgnored)) {
    expect(await ruleFor(machine, command, { transcript }), command).toBe(ignoresCase ? rule : "pass");
  }
  expect(await ruleFor(machine, "rm -rf ../APP")).toBe(ignoresCase ? "delete.vital" : "delete.outside");
  expect(await ruleFor(machine, "rm -rf ~/WORK/app/dist")).toBe(ignoresCase ? "pass" : "delete.outside");
});
