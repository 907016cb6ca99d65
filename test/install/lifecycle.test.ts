import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { EVENT_TABLE } from "../../lib/contract/table.ts";
import { eventually, freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { Terminal } from "../support/terminal.ts";
import { baton, DANGEROUS_CALL, fire, install, mustRun, release, snapshot, works } from "./support.ts";

const SETTINGS = ".claude/settings.json";
const COPY = ".claude/hooks/baton";
const eventsOf = (machine) => Object.keys(JSON.parse(machine.read(SETTINGS)).hooks).sort();

test.each(RUNTIMES)(
  "on %s, a dry run and a second install change nothing, and uninstall undoes all",
  async (runtime) => {
    const machine = freshMachine({ runtime, git: false });
    const original = '\uFEFF{\r\n\t"model": "opus",\r\n\t"hooks": { }\r\n}';
    chmodSync(machine.write(SETTINGS, original), 0o660);
    machine.write("package.json", { scripts: { test: "vitest" } });
    const before = snapshot(machine, machine.project);
    const preview = await install(machine, "--project", "--dry-run");
    expect(preview).toMatch(/^-\t"hooks": \{ \}$.*^\+\t+"SessionStart": \[$.*^\+.*npm test/ms);
    expect(snapshot(machine, machine.project)).toEqual(before);

    expect(await install(machine, "--project")).toMatch(/Copied Baton .*Registered \d+ events.*npm test/s);
    expect(statSync(join(machine.project, SETTINGS)).mode & 0o777).toBe(0o660);
    const installed = snapshot(machine, machine.project);
    expect(await install(machine, "--project")).toMatch(/baton is up to date.*settings.json is up to date/s);
    expect((await baton(machine, ["uninstall", "--project", "-n"])).stdout).toMatch(/^-\t+"SessionStart"/m);
    expect(snapshot(machine, machine.project)).toEqual(installed);

    await mustRun(machine, [join(machine.project, COPY, "lib/cli/main.ts"), "uninstall", "--project"]);
    expect(machine.read(SETTINGS)).toBe(original);
    expect(readdirSync(join(machine.project, ".claude")).sort()).toEqual(["baton.json", "settings.json"]);
  },
);

test("invalid settings stop the install before anything is written", async () => {
  const machine = freshMachine({ git: false });
  const path = machine.write(SETTINGS, '{\n  "model": "opus",\n}\n');
  const before = snapshot(machine, machine.project);
  expect(await baton(machine, ["install", "--project"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`${path} line 2`),
  });
  expect(snapshot(machine, machine.project)).toEqual(before);
});

test("a file that cannot be written leaves the rest as it was", async () => {
  const machine = freshMachine({ git: false });
  machine.write(".claude/skills", "a file");
  const before = snapshot(machine, machine.project);
  expect((await baton(machine, ["install", "--project"])).stderr).toContain(
    "cannot be written, so nothing was changed",
  );
  expect(snapshot(machine, machine.project)).toEqual(before);
});

test("a clone of Baton in the copy's place is neither overwritten nor removed", async () => {
  const machine = freshMachine({ git: false });
  machine.write(`${COPY}/package.json`, { name: "baton-hooks", version: "0.0.1", dependencies: {} });
  const before = snapshot(machine, machine.project);
  expect((await baton(machine, ["install", "--project"])).stderr).toContain("is a clone of Baton");
  await baton(machine, ["uninstall", "--project"]);
  expect(snapshot(machine, machine.project)).toEqual(before);
});

test("--only and --without decide what is registered and what acts, until they are changed", async () => {
  const machine = freshMachine();
  machine.write(".claude/baton.json", { context: { commands: ["echo A-FACT"] } });
  const statesFacts = async () =>
    (await fire(machine, [SETTINGS], "SessionStart", { source: "startup" }))[0].stdout.includes("A-FACT");
  await install(machine, "--project", "--without", "Facts, notify");
  expect(await install(machine, "--project")).toContain("settings.json is up to date");
  expect(eventsOf(machine)).not.toContain("Notification");
  expect(await statesFacts()).toBe(false);

  await install(machine, "--project", "--only", "facts");
  expect([eventsOf(machine), await statesFacts()]).toEqual([["SessionStart"], true]);
  expect(existsSync(join(machine.project, ".claude/skills"))).toBe(false);
  await install(machine, "--project", "--all");
  expect(eventsOf(machine)).toEqual(EVENT_TABLE.map(({ event }) => event).sort());
});

test("an upgrade keeps the user's changes and files, drops what is obsolete, and is not undone by an older one", async () => {
  const machine = freshMachine({ git: false });
  const old = release(machine, "0.0.9", { "lib/gone.ts": () => "old", "hooks/gone.ts": () => "#!/bin/sh\n" });
  await mustRun(machine, [old, "install", "--project"]);
  const hook = (name) => ({ hooks: [{ type: "command", command: `\${CLAUDE_PROJECT_DIR}/${COPY}/hooks/${name}.ts` }] });
  const { hooks } = JSON.parse(machine.read(SETTINGS));
  machine.write(SETTINGS, { hooks: { ...hooks, Setup: [hook("gone"), hook("mine")] } });
  const edited = [`${COPY}/lib/bundles/cli.js`, ".claude/skills/handoff/SKILL.md"];
  for (const path of edited) machine.write(path, `${machine.read(path)}// mine\n`);
  machine.write(`${COPY}/hooks/mine.ts`, "mine");
  // Installing from the changed copy itself must not make the change look like Baton's own.
  await mustRun(machine, [join(machine.project, COPY, "lib/cli/main.ts"), "install", "--project"]);

  const output = await install(machine, "--project");
  expect(output).toMatch(/from 0\.0\.9 to .*You had changed \S+cli\.js/s);
  for (const path of edited) {
    expect([machine.read(path), machine.read(`${path}.yours`)].map((text) => text.endsWith("// mine\n"))).toEqual([
      false,
      true,
    ]);
  }
  expect(existsSync(join(machine.project, COPY, "lib/gone.ts"))).toBe(false);
  expect(JSON.parse(machine.read(SETTINGS)).hooks.Setup).toEqual([hook("mine")]);
  expect((await machine.run([old, "install", "--project"])).stderr).toContain("newer than this 0.0.9");

  await baton(machine, ["uninstall", "--project"]);
  const left = Object.keys(snapshot(machine, join(machine.project, COPY))).sort();
  expect(left).toEqual(["hooks/mine.ts", "lib/bundles/cli.js.yours"]);
});

test("installing again repairs a missing file, a lost mode and CRLF, with no backups", async () => {
  const machine = freshMachine();
  await install(machine, "--project");
  rmSync(join(machine.project, COPY, "lib/bundles/cli.js"));
  chmodSync(join(machine.project, COPY, "hooks/pre-compact.ts"), 0o644);
  machine.write(`${COPY}/lib/launch.sh`, machine.read(`${COPY}/lib/launch.sh`).replaceAll("\n", "\r\n"));
  expect(await install(machine, "--project")).not.toContain("You had changed");
  expect(await works(machine, SETTINGS)).toBe(true);
});

test.each(RUNTIMES)("on %s, the guard answers every call made during an upgrade", async (runtime) => {
  const machine = freshMachine({ runtime });
  // Any mix of the two releases fails to load.
  const rename = (text) => text.replaceAll(/\bmessageOf\b/g, "textOfError");
  const { checksums } = JSON.parse(machine.read(join(machine.copy, "package.json")));
  const sources = Object.keys(checksums).filter((path) => /\.[jt]s$/.test(path));
  const next = release(machine, "99.0.0", Object.fromEntries(sources.map((path) => [path, rename])));
  await install(machine, "--project");
  await works(machine, SETTINGS);

  let isDone = false;
  const upgrade = mustRun(machine, [next, "install", "--project"]).finally(() => (isDone = true));
  const answers = [];
  const call = async () => answers.push(...(await fire(machine, [SETTINGS], "PreToolUse", DANGEROUS_CALL)));
  const keepCalling = async () => {
    while (!isDone) await call();
  };
  // On a busy machine each loop's first call can last the whole upgrade, so one more is made in the pause itself.
  const duringPause = eventually("the pause", () => existsSync(join(machine.project, COPY, ".upgrading"))).then(call);
  await Promise.all([upgrade, duringPause, keepCalling(), keepCalling()]);
  expect(answers.length).toBeGreaterThan(2);
  expect(answers.filter(({ stdout }) => !stdout.includes('"deny"'))).toEqual([]);
  expect(machine.read(`${COPY}/lib/bundles/core.js`)).toContain("textOfError");
});

test("a hook that starts during the swap waits for its end", async () => {
  const machine = freshMachine();
  await install(machine, "--project");
  const pause = machine.write(`${COPY}/.upgrading`, `${process.pid}\n`);
  const module = join(machine.project, COPY, "lib/bundles/core.js");
  renameSync(module, `${module}.away`);
  const answered = works(machine, SETTINGS);
  await Bun.sleep(500);
  renameSync(`${module}.away`, module);
  rmSync(pause);
  expect(await answered).toBe(true);
});

test("the user's own /handoff is left alone, by install and uninstall", async () => {
  const machine = freshMachine({ git: false });
  machine.write(".claude/skills/handoff/SKILL.md", "mine");
  expect(await install(machine, "--project")).toContain("Left your own");
  await baton(machine, ["uninstall", "--project"]);
  expect(Object.keys(snapshot(machine, machine.project))).toEqual([".claude/skills/handoff/SKILL.md"]);
  expect(machine.read(".claude/skills/handoff/SKILL.md")).toBe("mine");
});

test("autopilot stays through upgrades, until --no-autopilot or uninstall", async () => {
  const machine = freshMachine({ git: false });
  const isThere = () => existsSync(join(machine.project, ".claude/skills/baton-autopilot/hooks/register.js"));
  const seen = [];
  for (const flags of [[], ["--autopilot"], [], ["--no-autopilot"], ["--autopilot"]]) {
    await install(machine, "--project", ...flags);
    seen.push(isThere());
  }
  expect(seen).toEqual([false, true, true, false, true]);
  await baton(machine, ["uninstall", "--project"]);
  expect(readdirSync(machine.project)).toEqual([]);
});

test.each(["user", "project"])("uninstall --%s keeps handoffs and config, unless told to purge", async (scope) => {
  const machine = freshMachine();
  await install(machine, `--${scope}`);
  const config = machine.write(join(scope === "user" ? machine.home : machine.project, ".claude/baton.json"), {});
  const terminal = await Terminal.open(machine);
  terminal.transcript.edit(machine.write("billing.ts", "a"));
  await terminal.turn("Work on billing");
  await terminal.quit();
  const link = join(machine.home, ".local/bin/baton");
  mkdirSync(join(link, ".."), { recursive: true });
  symlinkSync(join(machine.home, COPY, "lib/cli/main.ts"), link);

  await baton(machine, ["uninstall", `--${scope}`]);
  expect([config, terminal.handoffPath].map(existsSync)).toEqual([true, true]);
  expect(lstatSync(link, { throwIfNoEntry: false }) === undefined).toBe(scope === "user");
  await baton(machine, ["uninstall", `--${scope}`, "--purge"], { env: { XDG_CACHE_HOME: "" } });
  expect([config, terminal.handoffPath].map(existsSync)).toEqual([false, false]);
});
