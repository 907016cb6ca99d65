// From the first release, which git's history holds, to this one.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { featuresOf } from "../../lib/contract/install-record.ts";
import { freshMachine } from "../support/fresh.ts";
import { CHECKOUT, Machine, OTHER_TOOLS, RUNTIMES } from "../support/machine.ts";
import { Terminal } from "../support/terminal.ts";
import { fire, install, mustRun, works } from "./support.ts";

const FIRST_RELEASE = "b988eb5";
const COPY = ".claude/hooks/baton";
const hasHistory = spawnSync("git", ["-C", CHECKOUT, "cat-file", "-e", FIRST_RELEASE]).status === 0;

/** As docs/own-hooks.md had it then. */
const OWN_HOOK = `#!/bin/sh
// 2>/dev/null; lib=\${0%/*}/baton/lib; [ -d "$lib" ] || exit 1; . "$lib/launch.sh"
import { type HookEvent, runHook } from "./baton/lib/contract/index.ts";

await runHook("Stop", ({ cwd }: HookEvent<"Stop">) => ({ systemMessage: \`mine in \${cwd}\` }));
`;

describe.skipIf(!hasHistory)("an upgrade from 0.1.0 (not packaged: git history)", () => {
  const shelf = hasHistory && new Machine({ git: false });
  const oldBaton = join(shelf.project ?? "", "lib/cli/main.ts");
  afterAll(() => shelf.remove());
  beforeAll(async () => {
    await mustRun(shelf, [
      "sh",
      "-c",
      'git -c safe.directory="*" -C "$0" archive "$1" | tar -x',
      CHECKOUT,
      FIRST_RELEASE,
    ]);
    mkdirSync(join(shelf.project, "node_modules"));
    for (const name of Object.keys(JSON.parse(shelf.read("package.json")).dependencies)) {
      const folder = [join(CHECKOUT, "node_modules", name), join(OTHER_TOOLS, name)].find(existsSync);
      symlinkSync(folder, join(shelf.project, "node_modules", name));
    }
  });

  /** Uses the old copy below `folder` until its cache is warm, and leaves a handoff, an approval and an own hook. */
  async function liveWithOldCopy(machine, folder) {
    machine.copy = join(folder, COPY);
    machine.env.BATON_NO_AOT = "1";
    const terminal = await Terminal.open(machine);
    terminal.transcript.edit(machine.write("billing.ts", "a"));
    for (const _ of [1, 2, 3]) await terminal.turn("Work on ALPHA billing");
    await terminal.quit();
    for (const _ of [1, 2, 3]) expect(await works(machine, join(folder, ".claude/settings.json"))).toBe(true);
    await machine.baton(["trust"]);
    return { handoff: terminal.handoffPath, text: machine.read(terminal.handoffPath) };
  }

  async function expectAllToWork(machine, folder, { handoff, text }) {
    expect(await works(machine, join(folder, ".claude/settings.json"))).toBe(true);
    const input = JSON.stringify({ session_id: "s", cwd: "/here" });
    const own = await machine.run([join(folder, ".claude/hooks/mine.ts")], { input, env: { script: "theirs" } });
    expect(own.stdout).toContain("mine in /here");
    expect(machine.read(handoff)).toBe(text);
    expect((await machine.baton(["show"])).stdout).toContain("ALPHA billing");
    const { started } = await Terminal.open(machine);
    expect([started.context, started.message]).toEqual([
      expect.stringContaining("A-FACT"),
      expect.not.stringContaining("trust"),
    ]);
    expect(started.context + started.message).toContain("ALPHA");
    const old = [".cache/baton/compiled", ".local/share/baton/bin/esbuild", ".local/state/baton/claims"];
    expect(old.filter((path) => existsSync(join(machine.home, path)))).toEqual([]);
  }

  const pathsIn = (machine, folder) =>
    machine
      .files(folder)
      .map((path) => relative(folder, path))
      .sort();

  function machineWithConfig(runtime) {
    const machine = freshMachine({ runtime, cache: "" });
    machine.write(".claude/baton.json", { context: { commands: ["echo A-FACT"] } });
    return machine;
  }

  test.each(RUNTIMES)("by make install, on %s", async (runtime) => {
    const machine = machineWithConfig(runtime);
    const claude = join(machine.home, ".claude");
    await mustRun(machine, [oldBaton, "install", "--user", "--autopilot"]);
    machine.write(join(claude, "hooks/mine.ts"), OWN_HOOK);
    const changed = join(machine.home, COPY, "lib/log.ts");
    machine.write(changed, `${machine.read(changed)}// mine\n`);
    const stored = await liveWithOldCopy(machine, machine.home);
    expect(readdirSync(join(machine.home, ".cache/baton"))).toContain("compiled");

    const output = await mustRun(machine, ["make", "-s", "-C", CHECKOUT, "-o", "node_modules/.baton-run", "install"]);
    expect(output).toMatch(/from 0\.1\.0 to .*You had changed \S+log\.ts/s);
    await expectAllToWork(machine, machine.home, stored);
    expect(machine.read(`${changed}.yours`)).toMatch(/\/\/ mine\n$/);
    expect((await machine.run([join(machine.home, ".local/bin/baton"), "list"])).stdout).toContain("ALPHA");

    const fresh = freshMachine();
    await install(fresh, "--user", "--autopilot");
    const mine = ["hooks/baton/lib/log.ts.yours", "hooks/mine.ts"];
    const left = pathsIn(machine, claude).filter((path) => !path.startsWith("projects/"));
    expect(left).toEqual([...pathsIn(fresh, join(fresh.home, ".claude")), ...mine].sort());
    expect(machine.read(join(claude, "settings.json")).match(/hooks\/stop\.ts/g)).toHaveLength(1);
  });

  test.each(RUNTIMES)("by a teammate's git pull, on %s", async (runtime) => {
    const lead = machineWithConfig("bun");
    await mustRun(lead, [oldBaton, "install", "--project"]);
    lead.write(".claude/hooks/mine.ts", OWN_HOOK);
    lead.commit("Add Baton");
    const teammate = freshMachine({ runtime, cache: "", git: false });
    teammate.git("clone", "-q", lead.project, ".");
    const stored = await liveWithOldCopy(teammate, teammate.project);

    await install(lead, "--project");
    lead.commit("Upgrade Baton");
    teammate.git("pull", "-q");
    await expectAllToWork(teammate, teammate.project, stored);
    const fresh = machineWithConfig("bun");
    await install(fresh, "--project");
    const claudeOf = (machine) => pathsIn(machine, join(machine.project, ".claude"));
    expect(claudeOf(teammate)).toEqual([...claudeOf(fresh), "hooks/mine.ts"].sort());
    expect(teammate.git("status", "--porcelain")).toBe("?? billing.ts");
  });

  test.each([
    ["user", "project"],
    ["project", "user"],
  ])("beside a %s copy of 0.1.0, the %s copy says so, and leaves it only what it has", async (old, current) => {
    const machine = machineWithConfig("bun");
    await mustRun(machine, [oldBaton, "install", `--${old}`]);
    await install(machine, `--${current}`);
    const folders = { user: machine.home, project: machine.project };
    const answerTo = async (event, fields) =>
      (await fire(machine, [join(folders[current], ".claude/settings.json")], event, fields))[0].stdout;
    expect(await answerTo("SessionStart", { source: "startup" })).toContain(
      `Upgrade it with \`baton install --${old}\``,
    );
    expect(await answerTo("PreCompact", {})).toBe("");
    expect(featuresOf(join(folders[old], COPY))).toEqual(["handoff", "guard", "format", "gate", "notify", "facts"]);
  });
});
