import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { withoutValue, withValue } from "../../lib/config/edit-with-comments.ts";
import { freshMachine } from "../support/fresh.ts";
import { COPY_RUNTIMES } from "../support/machine.ts";

const LOCAL = ".claude/baton.local.json";
const set = (machine, ...args) => machine.baton(["config", "set", ...args]);
const inForce = async (machine, key, cwd = machine.project) =>
  JSON.parse((await machine.baton(["config", key, "--json"], { cwd })).stdout).settings[key];
const started = async (machine) => (await machine.hook("session-start", { source: "startup" })).context;

test.each(COPY_RUNTIMES)(
  "a value goes into the personal file, applies at once and stays out of git, on %s",
  async (runtime) => {
    const machine = freshMachine({ runtime });
    expect((await set(machine, "context.commands", "echo A-FACT")).stdout).toContain(join(machine.project, LOCAL));
    expect(machine.git("status", "--porcelain")).toBe("");
    expect(machine.git("status", "--porcelain", "--ignored")).toContain(".claude");
    expect(await started(machine)).toContain("  A-FACT");
  },
);

test("values are read as their key expects, and each file can be chosen", async () => {
  const machine = freshMachine();
  await set(machine, "gate.command", "true", "--shared");
  await set(machine, "GATE.timeoutseconds", "60", "--shared");
  await set(machine, "features.notify", "off");
  await set(machine, "guard.rules.git.force-push", "deny");
  await set(machine, "guard.protectedPaths", '["a", "b"]');
  const { stdout } = await set(machine, "notify.webhook", "https://ntfy.invalid/my-topic");
  expect(stdout).toContain("ntfy.invalid/[redacted]");
  expect(JSON.parse(machine.read(".claude/baton.json"))).toEqual({ gate: { command: "true", timeoutSeconds: 60 } });
  expect(JSON.parse(machine.read(LOCAL))).toEqual({
    features: { notify: false },
    guard: { rules: { "git.force-push": "deny" }, protectedPaths: ["a", "b"] },
  });
  expect(machine.read(join(machine.home, ".claude/baton.json"))).toContain("my-topic");
  await set(machine, "gate.timeoutSeconds", "90");
  expect((await set(machine, "gate.timeoutSeconds", "70", "--user")).stdout).toContain(`${LOCAL} overrides it`);
  await machine.baton(["config", "unset", "gate.timeoutSeconds"]);
  expect((await inForce(machine, "gate.timeoutSeconds")).value).toBe(60);
});

test.each([
  [["gate.comand", "x"], 'Did you mean "gate.command"?'],
  [["gate.timeoutSeconds", "soon"], "must be a whole number"],
  [["guard.rules.no-such-rule", "off"], '"guard.rules" must be'],
  [["guard.protectedPaths", '["a"'], "must be a list"],
  [["gate.command", "npm", "test"], "in quotes"],
  [["notify.channel", "bell", "--local"], "Use --user"],
])("set %j changes nothing", async (args, words) => {
  const machine = freshMachine({ git: false });
  expect(await set(machine, ...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
  expect(existsSync(join(machine.project, ".claude"))).toBe(false);
});

test("the file's BOM, line ends and comments stay, and one that does not parse is left alone", async () => {
  const machine = freshMachine();
  machine.write(LOCAL, '\uFEFF{\r\n\t"gate": {\r\n\t\t"timeoutSeconds": 5 // slow CI\r\n\t},\r\n}\r\n');
  await set(machine, "gate.command", "make");
  expect(machine.read(LOCAL)).toBe(
    '\uFEFF{\r\n\t"gate": {\r\n\t\t"timeoutSeconds": 5, // slow CI\r\n\t\t"command": "make"\r\n\t},\r\n}\r\n',
  );
  machine.write(LOCAL, '{\n"gate": }');
  expect((await set(machine, "gate.command", "make")).stderr).toContain("line 2");
  expect(machine.read(LOCAL)).toBe('{\n"gate": }');
});

test("any edit of any layout changes that value alone, and keeps the comments", () => {
  const gap = fc.constantFrom("", " ", "\n  ", "\r\n", " // c, }\n", " /* c, */ ");
  const object = (values) =>
    fc
      .tuple(fc.array(fc.tuple(gap, fc.constantFrom("a", "b", "c"), values, gap), { maxLength: 3 }), fc.boolean(), gap)
      .map(([rows, comma, end]) => {
        const entries = rows.map(([lead, key, value, tail]) => `${lead}"${key}": ${value}${tail}`);
        return `{${entries.join()}${comma && rows.length > 0 ? "," : ""}${end}}`;
      });
  const read = (text) => {
    const errors = [];
    return { value: parse(text, errors, { allowTrailingComma: true }), errors, comments: text.split(" c,").length };
  };
  const key = fc.constantFrom("a", "b", "d");
  fc.assert(
    fc.property(object(object(fc.constant("1"))), key, key, (text, outer, inner) => {
      const { value, comments } = read(text);
      const changed = { ...value, [outer]: { ...value[outer], [inner]: ["x\n", { y: "[ ]" }] } };
      expect(read(withValue(text, [outer, inner], changed[outer][inner]))).toEqual({
        value: changed,
        errors: [],
        comments,
      });
      delete value[outer]?.[inner];
      expect(read(withoutValue(text, [outer, inner]))).toEqual({ value, errors: [], comments });
    }),
    { numRuns: 500 },
  );
});

test("a personal file that came with a clone waits for trust, and setting another key does not grant it", async () => {
  const machine = freshMachine();
  machine.write(LOCAL, { context: { commands: ["echo A-FACT"] } });
  expect(machine.git("status", "--porcelain")).toContain(".claude");
  expect(await started(machine)).not.toContain("A-FACT");
  expect(machine.git("status", "--porcelain")).toBe("");
  expect((await set(machine, "gate.command", "make")).stdout).toContain("baton trust");
  expect(await started(machine)).not.toContain("A-FACT");
  expect((await machine.baton(["trust"])).stdout).toContain(`${LOCAL} asks for:`);
  expect(await started(machine)).toContain("A-FACT");
  await machine.baton(["trust", "--revoke"]);
  expect(await started(machine)).not.toContain("A-FACT");
});

test("a worktree shares the main checkout's personal file", async () => {
  const machine = freshMachine();
  const cwd = join(machine.root, "worktree");
  machine.git("worktree", "add", "-q", cwd);
  await machine.baton(["config", "set", "gate.command", "make"], { cwd });
  for (const folder of [cwd, machine.project])
    expect(await inForce(machine, "gate.command", folder)).toEqual({
      value: "make",
      from: [join(machine.project, LOCAL)],
    });
});

test("`baton trust` leaves the team's files as they are", async () => {
  const machine = freshMachine();
  machine.write("package.json", { scripts: { test: "vitest" } });
  machine.write(".claude/baton.json", { context: { commands: ["echo A-FACT"] } });
  machine.commit("Add the config");
  await machine.baton(["trust", "--yes"]);
  expect(machine.git("status", "--porcelain")).toBe("");
  expect((await inForce(machine, "gate.command")).value).toBe("npm test");
  expect(await started(machine)).toContain("A-FACT");
});
