import { chmodSync, existsSync, readdirSync, rmSync, statSync, symlinkSync, truncateSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { EVENT_TABLE } from "../../lib/contract/table.ts";
import { freshMachine } from "../support/fresh.ts";
import { CHECKOUT, RUNTIMES } from "../support/machine.ts";

const MARKER = 'console.error(`ran as ${typeof Deno === "undefined" ? Bun.main : Deno.mainModule}`);\n';

/** Its PreCompact hook says which file the runtime started. */
async function installed(runtime) {
  const machine = freshMachine({ runtime, cache: "", git: false });
  await machine.install();
  const script = join(machine.copy, "hooks/pre-compact.ts");
  machine.write(script, machine.read(script).replace("runHook(", `${MARKER}runHook(`));
  return machine;
}

async function tierOf(machine, env) {
  const { code, stdout, stderr } = await machine.hook("pre-compact", {}, { env });
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringMatching(/^(?:Keep|Hold) in/) });
  const [, file] = /^ran as (.*)\n$/.exec(stderr);
  return file.endsWith(".ts")
    ? "source"
    : file.endsWith(".cjs")
      ? "bytecode"
      : file.endsWith(".mjs")
        ? "bundle"
        : "machine code";
}

async function tiersOf(machine, runs) {
  const tiers = [];
  while (tiers.length < runs) tiers.push(await tierOf(machine));
  return tiers;
}

/** Keeps the file's size and time, as `cp -p` would. */
function editNotes(machine) {
  const source = join(machine.copy, "lib/handoff/notes/text.ts");
  const { atime, mtime } = statSync(source);
  utimesSync(machine.write(source, machine.read(source).replace("Keep in", "Hold in")), atime, mtime);
}

describe.each(RUNTIMES)("on %s", (runtime) => {
  const cached = runtime === "bun" ? "bytecode" : "bundle";

  test("every hook is compiled at its second run, and an edit takes effect even with its old time and size", async () => {
    const machine = await installed(runtime);
    expect(await tiersOf(machine, 3)).toEqual(["source", "source", cached]);
    for (const { script } of EVENT_TABLE) {
      for (const _ of ["uncached", "compiling"]) await machine.hook(script.replace(".ts", ""), {});
      const name = script + (runtime === "bun" ? ".cjs.jsc" : ".mjs");
      expect(statSync(join(machine.compiled, name)).size).toBeGreaterThan(0);
    }
    // Deno tells a ctime only to the second.
    await Bun.sleep(runtime === "deno" ? 1000 : 0);
    editNotes(machine);
    for (const _ of ["recompiling", "recompiled"])
      expect((await machine.hook("pre-compact", {})).stdout).toMatch(/^Hold in/);
    expect(machine.read(join(machine.compiled, `pre-compact.ts.${runtime === "bun" ? "cjs" : "mjs"}`))).toContain(
      "Hold in",
    );
  });

  test("a broken package.json or tsconfig.json in the home folder does not reach compiled hooks", async () => {
    const machine = await installed(runtime);
    await machine.compile();
    for (const name of ["package.json", "tsconfig.json", "deno.json"]) machine.write(join(machine.home, name), "{[ =");
    expect(await tierOf(machine)).toBe(cached);
  });

  test("a source that is a link may be pointed elsewhere", async () => {
    const machine = await installed(runtime);
    const source = join(machine.copy, "lib/handoff/notes/text.ts");
    const text = machine.read(source);
    const versions = ["Keep in", "Hold in"].map((words, at) =>
      machine.write(source.replace(".ts", `${at}.ts`), text.replace("Keep in", words)),
    );
    for (const [at, version] of versions.entries()) {
      rmSync(source);
      symlinkSync(version, source);
      expect((await machine.hook("pre-compact", {})).stdout).toMatch(at ? /^Hold in/ : /^Keep in/);
      expect((await tiersOf(machine, 2))[1]).toBe(cached);
    }
  });

  test("installing again repairs a damaged cache", async () => {
    const machine = await installed(runtime);
    await tiersOf(machine, 2);
    const compiled = join(machine.compiled, `pre-compact.ts.${runtime === "bun" ? "cjs" : "mjs"}`);
    truncateSync(compiled, 5000);
    await machine.run(["touch", "-r", join(machine.compiled, runtime), compiled]);
    expect((await machine.hook("pre-compact", {})).code).not.toBe(0);
    await machine.install();
    expect((await machine.hook("pre-compact", {})).stdout).toMatch(/^Keep in/);
  });
});

test("on Deno, a bundler that fails is tried once, and the source runs", async () => {
  const machine = await installed("deno");
  const calls = join(machine.root, "calls");
  const bundler = join(machine.home, ".local/share/baton/bin/esbuild");
  rmSync(bundler);
  chmodSync(machine.write(bundler, `#!/bin/sh\necho call >> '${calls}'\nexit 1\n`), 0o755);
  expect(await tiersOf(machine, 4)).toEqual(Array(4).fill("source"));
  expect(machine.read(calls)).toBe("call\n");
});

test.each(RUNTIMES)(
  "on %s, the checkout's own hooks are compiled too, and a removed copy is forgotten",
  async (runtime) => {
    const machine = await installed(runtime);
    await tiersOf(machine, 2);
    const old = machine.compiled;
    expect(existsSync(old)).toBe(true);
    rmSync(machine.copy, { recursive: true });
    machine.copy = CHECKOUT;
    for (const _ of [1, 2, 3]) expect((await machine.hook("pre-compact", {})).stdout).toMatch(/^Keep in/);
    expect(existsSync(join(machine.compiled, `pre-compact.ts.${runtime === "bun" ? "cjs" : "mjs"}`))).toBe(true);
    expect(existsSync(old)).toBe(false);
  },
);

test("a \"?\" in the cache's path costs only speed, and one in the copy's is refused", async () => {
  const machine = await installed("bun");
  machine.env.XDG_CACHE_HOME = join(machine.root, "why?");
  expect(await tiersOf(machine, 3)).toEqual(Array(3).fill("source"));
  machine.env.CLAUDE_CONFIG_DIR = join(machine.root, "why?");
  await expect(machine.install()).rejects.toThrow('because of the "?"');
});
