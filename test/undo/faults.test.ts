// BATON_KILLS sets how many kills there are.
import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { unlessUnreadable } from "../../lib/system/errors.ts";
import { sweepingStore, usingStore } from "../../lib/undo/store/exclusion.ts";
import { storePath } from "../../lib/undo/store/layout.ts";
import { eventually, freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { configure, gitState, scene, shell, Terminal, undo } from "./rig.ts";

const KILLS = inject("kills");
const SCRIPT = "git reset -q --hard; git clean -qfdx";

/** Kills a process at a random moment after it has begun to use the store. True if it had not ended by then. */
async function killMidway(machine, script, args, input, withinMs) {
  const watcher = watch(join(machine.state, "undo/in-use"));
  const env = { ...machine.env, ...new Terminal(machine).env, CLAUDE_PROJECT_DIR: machine.project };
  const child = spawn(join(machine.copy, script), args, {
    cwd: machine.project,
    env,
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  child.stdin.on("error", () => {}).end(input);
  // The launcher stays as the parent of the hook before a command, so its whole group is killed.
  const kill = () => unlessUnreadable(() => process.kill(-child.pid, "SIGKILL"));
  let timer: ReturnType<typeof setTimeout> | undefined;
  watcher.once("change", () => {
    timer = setTimeout(kill, Math.random() * withinMs);
  });
  const signal = await new Promise((done) => child.on("exit", (_code, name) => done(name)));
  watcher.close();
  clearTimeout(timer);
  return signal === "SIGKILL";
}

test.each(RUNTIMES)(
  "on %s, kills during saves and restores lose and corrupt nothing",
  { timeout: KILLS * 20_000 },
  async (runtime) => {
    const { machine, claude, tree } = scene({ runtime });
    // Small enough that pruning runs, and is killed too.
    configure(machine, { maxTotalMb: 8 });
    await claude.run("make --version");
    const hook = (script, payload, withinMs) =>
      killMidway(
        machine,
        `hooks/${script}.ts`,
        [],
        JSON.stringify({ session_id: "session-1", cwd: machine.project, ...payload }),
        withinMs,
      );
    const kills = { saves: 0, restores: 0 };
    for (
      let round = 0;
      kills.saves + kills.restores < KILLS / RUNTIMES.length || !kills.saves || !kills.restores;
      round++
    ) {
      for (let index = 0; index < 12; index++) machine.write(`data/part-${index}`, randomBytes(50_000));
      const before = [tree(), gitState(machine)];
      kills.saves += await hook("pre-tool-use", { tool_name: "Bash", tool_input: { command: "./job" } }, 25);
      expect(tree()).toEqual(before[0]);

      const { call, end } = await claude.begin("./job");
      shell(machine, round % 2 ? SCRIPT : `${SCRIPT}; rm -rf .git`);
      const destroyed = tree();
      kills.saves += await hook("post-tool-batch", { tool_calls: [call] }, 40);
      await end();
      kills.restores += await killMidway(machine, "lib/cli/main.ts", ["undo", "--yes"], "", 200);
      for (const [path, what] of Object.entries(tree())) {
        if (what.startsWith("file") && !path.includes(".baton-undo-"))
          expect([before[0][path], destroyed[path]]).toContain(what);
      }
      // A git that is killed leaves its lock, and tells the user to remove it.
      shell(machine, "find . -name '*.lock' -delete");
      const shown = await undo(machine, "--yes");
      expect([tree(), gitState(machine)], `round ${round}: ${shown}`).toEqual(before);
    }
  },
);

test("a sweep gives way to a save, whichever of them starts first", async () => {
  process.env.XDG_STATE_HOME = freshMachine({ git: false }).root;
  const [first, second] = ["first", "second"].map((name) => storePath("content", name));
  mkdirSync(storePath("content"), { recursive: true });
  for (const path of [first, second]) writeFileSync(path, "content");

  expect(await usingStore(async () => sweepingStore((discard) => discard(first)))).toBe(false);
  expect(existsSync(first)).toBe(true);
  const wasDone = sweepingStore((discard) => {
    discard(first);
    void usingStore(async () => {});
    discard(second);
  });
  expect([wasDone, existsSync(first), existsSync(second)]).toEqual([false, false, true]);
});

test("two terminals that save, lose and prune at once each get their own files back", async () => {
  const { machine } = scene();
  configure(machine, { maxTotalMb: 6 });
  const work = async (name, pid) => {
    const claude = new Terminal(machine, { session: name, pid });
    for (let round = 0; round < 3; round++) {
      const content = randomBytes(150_000).toString("hex");
      await claude.write(`${name}.txt`, content);
      claude.session = `${name}-${round}`;
      const told = await claude.run(`rm ${name}.txt`);
      expect(told).toContain(`deleted ${name}.txt. `);
      await undo(machine, /baton undo (\w+)/.exec(told)[1], "--yes");
      expect(machine.read(`${name}.txt`) === content).toBe(true);
    }
  };
  await Promise.all([work("left", process.pid), work("right", process.ppid)]);
});

const canMount = spawnSync("unshare", ["--map-root-user", "--mount", "true"]).status === 0;

test.skipIf(!canMount)("a full disk stops no command, and loses and corrupts nothing", async () => {
  // The small disk exists only for processes that enter the holder's mount namespace.
  const { machine, tree } = scene();
  machine.write("data/large.bin", randomBytes(400_000));
  const disk = join(machine.root, "disk");
  mkdirSync(disk);
  const script = `mount -t tmpfs -o size=3m none ${disk} && cp -a ${machine.project} ${disk} && touch ${disk}/ready && exec cat`;
  const holder = spawn("unshare", ["--map-root-user", "--mount", "sh", "-c", script]);
  onTestFinished(() => holder.kill());
  const fromOutside = `/proc/${holder.pid}/root${disk}`;
  await eventually("the mount", () => existsSync(`${fromOutside}/ready`));
  const run = machine.run.bind(machine);
  const enter = [
    "nsenter",
    "--preserve-credentials",
    "--user",
    "--mount",
    `--target=${holder.pid}`,
    "env",
    "-C",
    `${disk}/project`,
  ];
  machine.run = (argv, options) => run([...enter, ...argv], { ...options, cwd: "/" });
  machine.project = `${fromOutside}/project`;
  machine.env.XDG_STATE_HOME = `${disk}/state`;
  const claude = new Terminal(machine, { env: { CLAUDE_PROJECT_DIR: `${disk}/project` } });
  const fill = (freeKb) =>
    shell(machine, `cat /dev/zero > ${fromOutside}/filler || truncate -s -${freeKb}K ${fromOutside}/filler`);
  const free = () => rmSync(`${fromOutside}/filler`);
  const before = tree();

  fill(100);
  const refused = await claude.begin("./job", { cwd: disk });
  expect([refused.message, refused.answer.hookSpecificOutput]).toEqual([
    expect.stringContaining("could not save"),
    undefined,
  ]);
  expect(readdirSync(`${fromOutside}/state/baton/undo/content`)).toEqual([]);
  free();

  const { end } = await claude.begin("./job", { cwd: disk });
  shell(machine, "rm data/large.bin; mv NOTES.md src/a.js");
  const destroyed = tree();
  fill(0);
  await end();
  free();
  for (const freeKb of [0, 20, 200]) {
    fill(freeKb);
    const { stdout, stderr } = await machine.baton(["undo", "--yes"]);
    expect(stdout + stderr).toMatch(/the disk is full|no space left/i);
    for (const [path, what] of Object.entries(tree())) expect([before[path], destroyed[path]]).toContain(what);
    free();
  }
  await undo(machine, "--yes");
  expect(tree()).toEqual(before);
});
