import {
  cpSync,
  existsSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { STARTS } from "../../lib/install/bundler/groups.ts";
import { DANGEROUS_CALL, install } from "../install/support.ts";
import { freshMachine } from "../support/fresh.ts";
import { CHECKOUT, COPY_RUNTIMES } from "../support/machine.ts";

async function installed(runtime) {
  const machine = freshMachine({ runtime, cache: "" });
  await install(machine, "--project");
  machine.copy = join(machine.project, ".claude/hooks/baton");
  machine.cache = join(machine.home, ".cache/baton");
  rmSync(machine.cache, { recursive: true });
  return machine;
}

async function expectToWork(machine) {
  expect((await machine.hook("pre-compact", {})).stdout).toMatch(/^Keep in/);
  expect(await machine.hook("pre-tool-use", DANGEROUS_CALL)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('"deny"'),
  });
}

const sizeOf = (machine, folder) => machine.files(folder).reduce((sum, file) => sum + statSync(file).size, 0);

describe.each(COPY_RUNTIMES)("on %s", (runtime) => {
  test("the first run fills the cache, and an edit takes effect even with its old time and size", async () => {
    const machine = await installed(runtime);
    await expectToWork(machine);
    expect(sizeOf(machine, machine.cache)).toBeGreaterThan(500_000);
    await expectToWork(machine);
    const bundle = join(machine.copy, "lib/bundles/conversation.js");
    const { atime, mtime } = statSync(bundle);
    utimesSync(machine.write(bundle, machine.read(bundle).replaceAll("Keep in", "Hold in")), atime, mtime);
    for (const _ of ["compiling", "cached"]) expect((await machine.hook("pre-compact", {})).stdout).toMatch(/^Hold in/);
  });

  test.each([
    ["cut", (file) => truncateSync(file, statSync(file).size >> 1)],
    ["overwritten", (file) => writeFileSync(file, Buffer.alloc(statSync(file).size, "(x"))],
  ])("files of the cache that were %s are made anew", async (_name, damage) => {
    const machine = await installed(runtime);
    await expectToWork(machine);
    for (const isLarge of [true, false]) {
      const files = machine.files(machine.cache).filter((file) => statSync(file).size > 1000 === isLarge);
      expect(files).not.toEqual([]);
      for (const file of files) damage(file);
      await expectToWork(machine);
    }
  });

  test("a removed worktree's cache goes when the next is made, and nothing lands in Deno's own folder", async () => {
    const machine = await installed(runtime);
    const original = machine.copy;
    rmSync(join(machine.project, ".claude/settings.json"));
    for (const name of ["one", "two", "three"]) {
      machine.copy = join(machine.root, name, "baton");
      cpSync(original, machine.copy, { recursive: true });
      await expectToWork(machine);
      expect(readdirSync(join(machine.cache, "code"))).toEqual([expect.stringContaining(name)]);
      rmSync(dirname(machine.copy), { recursive: true });
    }
    expect(readdirSync(dirname(machine.cache))).toEqual(["baton"]);
  });

  test("a cache that cannot be made, or has an odd path, costs only speed", async () => {
    const machine = freshMachine({ runtime });
    for (const cache of [machine.write("not-a-folder", ""), join(machine.root, "why? #1 é")]) {
      machine.env.XDG_CACHE_HOME = cache;
      await expectToWork(machine);
    }
  });

  test("the command is cached too, and runs through a link", async () => {
    const machine = await installed(runtime);
    const link = join(machine.bin, "baton");
    symlinkSync(join(machine.copy, "lib/cli/main.ts"), link);
    for (const _ of ["compiling", "cached"])
      expect((await machine.run([link, "explain", "git push -f"])).stdout).toContain("git.force-push");
    expect(sizeOf(machine, machine.cache)).toBeGreaterThan(1_000_000);
  });
});

test("an event starts with only the bundles that it always needs, and the shell parser is not among them", () => {
  const machine = freshMachine({ git: false });
  const read = (path) => machine.read(join(machine.copy, path));
  const loadedBy = (path) => {
    const imports = read(path).matchAll(/^import .*\/(\w+)\.js";$/gm);
    return [...new Set(Array.from(imports, ([, name]) => [name, ...loadedBy(`lib/bundles/${name}.js`)]).flat())].sort();
  };
  expect(loadedBy("hooks/pre-tool-use.ts")).toEqual(["core"]);
  expect(loadedBy("hooks/post-tool-use.ts")).toEqual(["core", "shared", "writing"]);
  expect(loadedBy("lib/bundles/writing.js")).toEqual(["core"]);
  expect(loadedBy("lib/bundles/shell.js")).toEqual(["core"]);
  expect(read("lib/bundles/shell.js")).toContain("unbash/dist/lexer.js");
  expect(read("lib/bundles/core.js")).toContain("lib/guard/judge/findings.ts");
  for (const name of ["stop", "session-start", "session-end", "user-prompt-submit"]) {
    expect(loadedBy(`hooks/${name}.ts`)).toEqual(["conversation", "core", "shared", "writing"]);
  }
});

test("the copy has the programs' records without their examples", () => {
  const machine = freshMachine({ git: false });
  const shell = machine.read(join(machine.copy, "lib/bundles/shell.js"));
  expect(shell).toContain('"terragrunt"');
  expect(shell).not.toMatch(/\b(?:stops|passes):/);
});

test("the copy has the checkout's scripts, with their launch line, and its public exports", async () => {
  const machine = freshMachine({ git: false });
  const launchLines = (folder) =>
    readdirSync(join(folder, "hooks"))
      .sort()
      .map((name) => [name, machine.read(join(folder, "hooks", name)).split("\n")[1]]);
  expect(launchLines(machine.copy)).toEqual(launchLines(CHECKOUT));
  const starts = launchLines(CHECKOUT).map(([, line]) => /^.*launch\.sh"/.exec(line)[0]);
  expect(new Set(starts).size).toBe(1);
  const namesIn = async (folder) => {
    const script = `console.log(Object.keys(await import("${folder}/lib/contract/index.ts")).join())`;
    return (await machine.run([process.execPath, "-e", script])).stdout.trim().split(",");
  };
  expect(await namesIn(machine.copy)).toEqual(expect.arrayContaining(await namesIn(CHECKOUT)));
  expect(existsSync(join(machine.copy, "lib/config/baton.schema.json"))).toBe(true);
});

test('a "?" in the path of the copy is refused', async () => {
  const machine = freshMachine({ git: false });
  machine.env.CLAUDE_CONFIG_DIR = join(machine.root, "why?");
  await expect(install(machine, "--user")).rejects.toThrow('because of the "?"');
});

test("the copy carries Baton's licence, and those of the packages in it", () => {
  const machine = freshMachine({ git: false });
  const bundle = machine.read(join(machine.copy, "lib/bundles/cli.js"));
  expect(bundle).toContain(machine.read(join(CHECKOUT, "LICENSE")).trim());
  for (const name of ["zod", "unbash", "jsonc-parser"]) expect(bundle).toMatch(new RegExp(`^/\\*\\n${name} \\d`, "m"));
});

test("each path at which a bundle starts is in the source", () => {
  const sources = readdirSync(join(CHECKOUT, "lib"), { recursive: true }).map((path) => `lib/${path}`);
  sources.push(...readdirSync(join(CHECKOUT, "hooks")).map((name) => `hooks/${name}`));
  const starts = STARTS.flatMap(([, paths]) => paths);
  expect(starts.filter((start) => !sources.some((path) => path.startsWith(start)))).toEqual([]);
});
