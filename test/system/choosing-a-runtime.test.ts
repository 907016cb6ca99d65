import { chmodSync, copyFileSync, existsSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { DANGEROUS_CALL, fire, install, works } from "../install/support.ts";
import { freshMachine } from "../support/fresh.ts";
import { binaryOf, COPY_RUNTIMES, OLD_RUNTIMES } from "../support/machine.ts";
import { Terminal } from "../support/terminal.ts";

const SETTINGS = ".claude/settings.json";
const ATTENDED = { CLAUDE_CODE_SESSION_ATTENDED: "1", CLAUDE_CODE_SESSION_ID: "one" };
const UNATTENDED = { CLAUDE_CODE_SESSION_ATTENDED: "0" };
const NO_RUNTIME = { BATON_RUNTIME: "absent" };
const hasOldRuntimes = existsSync(OLD_RUNTIMES.bun);

/** A user's install, and a PATH with only these programs: each is a binary's path or a script's text. */
async function machineWith(programs) {
  const machine = freshMachine({ cache: "" });
  await install(machine, "--user");
  machine.copy = join(machine.home, ".claude/hooks/baton");
  for (const path of [join(machine.bin, "bun"), join(machine.home, ".cache")]) rmSync(path, { recursive: true });
  for (const [name, program] of Object.entries({ git: Bun.which("git"), ...programs })) {
    if (program.startsWith("#!")) machine.write(join(machine.bin, name), program);
    else symlinkSync(program, join(machine.bin, name));
  }
  Object.assign(machine.env, { PATH: machine.bin, BATON_RUNTIME: "" });
  return machine;
}

/** The runtime that gives the guard's verdict, as the code cache tells. */
async function runtimeOf(machine) {
  const cache = join(machine.home, ".cache/baton/code");
  rmSync(cache, { recursive: true, force: true });
  expect((await machine.hook("pre-tool-use", DANGEROUS_CALL)).stdout).toContain('"deny"');
  return COPY_RUNTIMES.filter((name) => machine.files(cache).some((file) => file.includes(`/${name}/`))).join();
}

const counting = (name) => `#!/bin/sh\necho >> "$HOME/${name}-calls"\n`;
const callsOf = (machine, name) => machine.read(join(machine.home, `${name}-calls`)).length;

test("Bun comes before Deno, and Deno before Node", async () => {
  const machine = await machineWith(Object.fromEntries(COPY_RUNTIMES.map((name) => [name, binaryOf(name)])));
  for (const name of COPY_RUNTIMES) {
    expect(await runtimeOf(machine)).toBe(name);
    rmSync(join(machine.bin, name));
  }
});

test("a shim that works only in the project is passed over, and is asked once", async () => {
  const shim = `${counting("bun")}[ -f mise.toml ] && exec '${binaryOf("bun")}' "$@"\necho "No version is set" >&2; exit 1\n`;
  const machine = await machineWith({ bun: shim, deno: binaryOf("deno") });
  machine.write("mise.toml", "");
  expect([await runtimeOf(machine), await runtimeOf(machine)]).toEqual(["deno", "deno"]);
  expect(callsOf(machine, "bun")).toBe(1);
  expect((await machine.baton(["doctor"])).stdout).toMatch(/ok +PreToolUse/);
});

test("a shim that works is asked once, and one that starts to work is found", async () => {
  const machine = await machineWith({
    bun: `${counting("bun")}[ -f "$HOME/pinned" ] && exec '${binaryOf("bun")}' "$@"\n`,
  });
  expect((await machine.hook("pre-tool-use", DANGEROUS_CALL)).code).toBe(2);
  machine.write(join(machine.home, "pinned"), "");
  expect(await runtimeOf(machine)).toBe("bun");
  const calls = callsOf(machine, "bun");
  expect(await runtimeOf(machine)).toBe("bun");
  expect(callsOf(machine, "bun")).toBe(calls);
});

describe.skipIf(!hasOldRuntimes)("old releases (not packaged: on this platform)", () => {
  test("Bun 1.2.5 is passed over, also when it replaces a newer one", async () => {
    const machine = await machineWith({ node: binaryOf("node") });
    const bun = join(machine.bin, "bun");
    copyFileSync(OLD_RUNTIMES.bun, bun);
    expect(await runtimeOf(machine)).toBe("bun");
    // An archive gives a binary the time of its release.
    copyFileSync(OLD_RUNTIMES.tooOldBun, bun);
    utimesSync(bun, new Date(2025, 2), new Date(2025, 2));
    expect(await runtimeOf(machine)).toBe("node");
  });

  test.each(["bun", "deno"])("the oldest %s guards, hands off, and ends a command that runs too long", async (name) => {
    const machine = await machineWith({ [name]: OLD_RUNTIMES[name], sleep: Bun.which("sleep") });
    expect(await runtimeOf(machine)).toBe(name);
    const terminal = await Terminal.open(machine);
    terminal.transcript.edit(machine.write("billing.ts", "a"));
    await terminal.turn("Work on ALPHA billing");
    expect((await terminal.clear()).context).toContain("ALPHA");

    const command = "sleep 100 & echo $! > child; wait";
    machine.write(join(machine.home, ".claude/baton.json"), { gate: { command, timeoutSeconds: 1 } });
    await machine.hook("user-prompt-submit", { prompt: "Go on" });
    machine.write("billing.ts", "b");
    expect((await machine.hook("stop", {})).message).toMatch(/1 s/);
    const stat = `/proc/${Number(machine.read("child"))}/stat`;
    expect(existsSync(stat) && !/ Z /.test(machine.read(stat))).toBe(false);
  });
});

test.each(COPY_RUNTIMES)("on %s, the user's variables are neither obeyed nor changed", async (runtime) => {
  const machine = freshMachine({ runtime });
  const plain = "script lib name data file cache runtime root compiled folder".split(" ");
  const env = {
    ...Object.fromEntries(plain.map((name) => [name, `my ${name}`])),
    OLDPWD: machine.home,
    DENO_DIR: join(machine.root, "my-deno"),
    DENO_V8_FLAGS: "--no-such-flag",
    NODE_OPTIONS: "--require ./absent.js",
    BUN_OPTIONS: "--preload ./absent.js",
  };
  const seen = join(machine.root, "seen");
  machine.write(join(machine.home, ".claude/baton.json"), { context: { commands: [`env > '${seen}'`] } });
  expect(await machine.hook("session-start", { source: "startup" }, { env })).toMatchObject({ code: 0, stderr: "" });
  const passedOn = Object.fromEntries(
    machine
      .read(seen)
      .trim()
      .split("\n")
      .map((line) => line.split(/=(.*)/)),
  );
  expect(passedOn).toMatchObject({ ...machine.env, ...env });
  const added = Object.keys(passedOn).filter((name) => !(name in { ...machine.env, ...env }));
  expect(added.filter((name) => !["SHLVL", "_"].includes(name)).sort()).toEqual([
    "BATON_CALLER_DIR",
    "CLAUDE_PROJECT_DIR",
    "PWD",
  ]);
  expect(existsSync(env.DENO_DIR)).toBe(false);
});

describe("a guard that cannot start", () => {
  const DAMAGES = {
    "no runtime": (machine) => Object.assign(machine.env, NO_RUNTIME),
    "a damaged bundle": (machine) => machine.write(join(machine.copy, "lib/bundles/core.js"), "export {"),
    "a damaged shell parser": (machine) => machine.write(join(machine.copy, "lib/bundles/shell.js"), "export {"),
    "a damaged launcher": (machine) => machine.write(join(machine.copy, "lib/launch.sh"), "<<<<<<< HEAD\n"),
    "no script": (machine) => rmSync(machine.copy, { recursive: true }),
    "a script that is not executable": (machine) => chmodSync(join(machine.copy, "hooks/pre-tool-use.ts"), 0o644),
    Windows(machine) {
      machine.write(join(machine.bin, "uname"), "#!/bin/sh\necho MINGW64_NT-10.0\n");
      machine.env.OS = "Windows_NT";
    },
  };

  async function damaged(level, damage, ...flags) {
    const machine = freshMachine();
    await install(machine, `--${level}`, ...flags);
    const folder = level === "user" ? machine.home : machine.project;
    machine.copy = join(folder, ".claude/hooks/baton");
    damage(machine);
    const settings = join(folder, SETTINGS);
    const { onFailure } = JSON.parse(machine.read(settings)).hooks.PreToolUse[0].hooks[0];
    machine.call = async (env) => {
      const [{ code, stdout, stderr }] = await fire(machine, [settings], "PreToolUse", DANGEROUS_CALL, { env });
      return { isStopped: code === 2 || (code !== 0 && onFailure === "block"), said: stdout + stderr };
    };
    return machine;
  }

  test.each(Object.entries(DAMAGES))("with %s stops its own user, until BATON_DISABLE", async (_name, damage) => {
    const machine = await damaged("user", damage);
    expect(await machine.call(ATTENDED)).toMatchObject({ isStopped: true });
    for (const BATON_DISABLE of ["guard", "all", "1", "notify,guard"]) {
      expect(await machine.call({ ...ATTENDED, BATON_DISABLE })).toMatchObject({ isStopped: false });
    }
    expect(await machine.call({ ...ATTENDED, BATON_DISABLE: "notify" })).toMatchObject({ isStopped: true });
  });

  test.each(Object.entries(DAMAGES))(
    "with %s tells a teammate, and stops only an unattended run",
    async (_name, damage) => {
      const machine = await damaged("project", damage);
      expect(await machine.call(ATTENDED)).toEqual({
        isStopped: false,
        said: expect.stringContaining("nothing guards"),
      });
      expect(await machine.call(UNATTENDED)).toEqual({
        isStopped: true,
        said: expect.stringContaining("BATON_DISABLE=guard"),
      });
      expect(await machine.call({ ...UNATTENDED, BATON_DISABLE: "guard" })).toMatchObject({ isStopped: false });
    },
  );

  test("stops nothing where it was not installed", async () => {
    const machine = await damaged("user", DAMAGES["no runtime"], "--without", "guard");
    expect(await machine.call(UNATTENDED)).toMatchObject({ isStopped: false });
  });

  test("because of its launcher blocks no prompt", async () => {
    const machine = await damaged("user", DAMAGES["a damaged launcher"]);
    expect((await machine.hook("user-prompt-submit", { prompt: "Hello" }, { env: UNATTENDED })).code).toBe(1);
  });

  test("because of a bundle is tried once a call, and runs again when that is mended", async () => {
    const machine = await damaged("project", DAMAGES["a damaged bundle"]);
    const starts = async () => (await machine.call(UNATTENDED)).said.match(/^Bun v/gm).length;
    expect([await starts(), await starts()]).toEqual([2, 1]);
    await install(machine, "--project");
    expect((await machine.call(ATTENDED)).said).toContain('"deny"');
  });

  test("is told of at each start, and not at each call", async () => {
    const machine = await damaged("project", DAMAGES["no runtime"], "--only", "guard");
    for (const source of ["startup", "compact"]) {
      const [{ stdout }] = await fire(machine, [SETTINGS], "SessionStart", { source }, { env: ATTENDED });
      expect(JSON.parse(stdout).systemMessage).toContain("nothing guards this session");
    }
    expect(await machine.call(ATTENDED)).toEqual({ isStopped: false, said: "" });
  });

  test("on Windows, install refuses", async () => {
    const machine = freshMachine();
    DAMAGES.Windows(machine);
    expect(await machine.baton(["install", "--project"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("native Windows"),
    });
    expect(existsSync(join(machine.project, ".claude"))).toBe(false);
  });
});

test("a teammate who has only Node gets a working project copy, and can install from it", async () => {
  const machine = await machineWith({ node: binaryOf("node") });
  await machine.baton(["install", "--project"]);
  await machine.baton(["uninstall", "--user"]);
  expect(await works(machine, SETTINGS)).toBe(true);
});

test("where sh is Bash, the user's shell options do not stop the guard", async () => {
  const machine = freshMachine();
  const input = JSON.stringify({ session_id: "s", cwd: machine.project, ...DANGEROUS_CALL });
  const argv = ["bash", "--posix", join(machine.copy, "hooks/pre-tool-use.ts")];
  expect((await machine.run(argv, { input, env: { SHELLOPTS: "errexit:nounset" } })).stdout).toContain('"deny"');
});

test("on Node, a hook of the user's own runs, or says which release it needs", async () => {
  const machine = freshMachine({ runtime: "node" });
  const header = `#!/bin/sh\n// 2>/dev/null; baton_lib='${machine.copy}/lib'; . "$baton_lib/launch.sh"\n`;
  const { stdout, stderr } = await machine.run([machine.write("mine.ts", `${header}console.log("ran" as string);`)]);
  const hasTypes = (await machine.run(["node", "-p", "Boolean(process.features.typescript)"])).stdout === "true\n";
  expect(stdout + stderr).toBe(
    hasTypes ? "ran\n" : "Baton: mine.ts is TypeScript, which needs Bun, Deno, or Node 22.18 or later.\n",
  );
});
