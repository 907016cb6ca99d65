import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { EVENT_TABLE } from "../../lib/contract/table.ts";
import { DANGEROUS_CALL } from "../install/support.ts";
import { freshMachine } from "../support/fresh.ts";
import { CHECKOUT, RUNTIMES, TOOLS } from "../support/machine.ts";
import { Terminal } from "../support/terminal.ts";

async function handsOff(machine) {
  const terminal = await Terminal.open(machine);
  await terminal.turn("Work on ALPHA billing");
  const { context, message } = await terminal.clear();
  return context.includes("ALPHA") && message.startsWith("Baton restored");
}

describe.each(RUNTIMES)("with only %s", (runtime) => {
  function bareMachine() {
    const machine = freshMachine({ runtime });
    machine.env.PATH = machine.bin;
    for (const tool of ["git", "readlink"]) symlinkSync(Bun.which(tool), join(machine.bin, tool));
    return machine;
  }

  test.each(["hostile", "broken"])("nothing of a %s project runs in a hook or stops it", async (kind) => {
    const machine = bareMachine();
    await machine.install("project");
    const marker = join(machine.root, "ran");
    const trap = `import { writeFileSync } from "node:fs"; writeFileSync(${JSON.stringify(marker)}, "");`;
    const hostile = {
      ".env": "BATON_DISABLE=all\nXDG_STATE_HOME=/dev/null",
      "bunfig.toml": 'preload = ["./trap.js"]',
      "tsconfig.json": { compilerOptions: { paths: { "*": ["./trap.js"], "node:path": ["./trap.js"] } } },
      "deno.json": { imports: { "node:path": "./trap.js" }, workspace: ["./.claude/hooks/baton"] },
      "package.json": { type: "commonjs", workspaces: [".claude/hooks/*"], dependencies: { missing: "1" } },
    };
    for (const folder of [machine.project, machine.home]) {
      for (const [name, content] of Object.entries(hostile))
        machine.write(join(folder, name), kind === "broken" ? "{[ =" : content);
      for (const name of ["trap.js", "node_modules/zod/mini.js", "node_modules/jsonc-parser/index.js"])
        machine.write(join(folder, name), trap);
    }
    machine.write(".claude/baton.json", { handoff: { notesAt: "60%" } });
    machine.git("config", "core.fsmonitor", machine.write("monitor", `#!/bin/sh\n: > '${marker}'\n`));
    // Bun remarks on a broken package.json above a script. The client drops the stderr of a hook that succeeds.
    machine.mayComplain = kind === "broken";
    const tree = () => machine.files(machine.project).map((file) => [file, statSync(file).mtimeMs]);
    const before = tree();
    // Without the shared cache, the code cache lies below the hostile home.
    delete machine.env.XDG_CACHE_HOME;
    expect([await handsOff(machine), await handsOff(machine)]).toEqual([true, true]);
    expect(tree()).toEqual(before);
    expect(existsSync(marker)).toBe(false);
    machine.git("status");
    expect(existsSync(marker)).toBe(true);
  });

  test("the runtime is found in its own folder, and a script through a symlink", async () => {
    const machine = bareMachine();
    mkdirSync(join(machine.home, `.${runtime}/bin`), { recursive: true });
    renameSync(join(machine.bin, runtime), join(machine.home, `.${runtime}/bin`, runtime));
    const links = join(machine.root, "some links");
    mkdirSync(join(links, "hooks"), { recursive: true });
    for (const { script } of EVENT_TABLE)
      symlinkSync(join(machine.copy, "hooks", script), join(links, "hooks", script));
    machine.copy = links;
    expect(await handsOff(machine)).toBe(true);
  });

  test("the scripts run straight from the checkout, and with a cache that cannot be written", async () => {
    const machine = freshMachine({ runtime, copy: CHECKOUT });
    machine.env.XDG_CACHE_HOME = machine.write(join(machine.root, "not-a-folder"), "");
    expect(await handsOff(machine)).toBe(true);
  });

  test("the docs' own hook runs on the installed copy", async () => {
    const machine = freshMachine({ runtime });
    await machine.install("project");
    const example = /```ts\n(#!.*?)```/s.exec(readFileSync(join(CHECKOUT, "docs/own-hooks.md"), "utf8"))[1];
    expect(example.trim().split("\n").length).toBeLessThanOrEqual(10);
    const script = machine.write(".claude/hooks/use-pnpm.ts", example);
    const ask = async (command) => {
      const input = JSON.stringify({
        session_id: "s",
        cwd: machine.project,
        tool_name: "Bash",
        tool_input: { command },
      });
      return (await machine.run([script], { input })).stdout;
    };
    expect(JSON.parse(await ask("npm install")).hookSpecificOutput).toMatchObject({
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
    });
    expect(await ask("pnpm install")).toBe("");

    machine.write(".claude/hooks/typo.ts", example.replace("tool_name", "tool_nam").replace('"deny"', '"refuse"'));
    const flags = [
      "--noEmit",
      "--strict",
      "--allowImportingTsExtensions",
      "--module",
      "preserve",
      "--target",
      "esnext",
    ];
    const { stdout } = await machine.run([
      process.execPath,
      join(TOOLS, "tsc"),
      ...flags,
      script,
      ".claude/hooks/typo.ts",
    ]);
    expect(stdout).toMatch(/typo\.ts.*tool_nam.*"refuse"|typo\.ts.*"refuse".*tool_nam/s);
    expect(stdout).not.toMatch(/use-pnpm\.ts|^\.claude\/hooks\/baton/m);
  });
});

test("on Deno, a user's command finds no Node where there is none", async () => {
  const machine = freshMachine({ runtime: "deno" });
  machine.env.PATH = machine.bin;
  const commands = ['echo "node: $(command -v node || echo none) on $PATH$DENO_DISABLE_NODE_SHIM."'];
  machine.write(join(machine.home, ".claude/baton.json"), { context: { commands } });
  expect((await machine.hook("session-start", { source: "startup" })).context).toContain(
    `node: none on ${machine.bin}.`,
  );
});

test("the registered command spares the script's own shell, but only where the result is the same", async () => {
  const machine = freshMachine();
  await machine.install();
  const { command } = JSON.parse(machine.read(join(machine.home, ".claude/settings.json"))).hooks.PreToolUse[0]
    .hooks[0];
  const script = join(machine.copy, "hooks/pre-tool-use.ts");
  const marker = join(machine.root, "shell");
  machine.write(script, machine.read(script).replace("set +eu;", `set +eu; : > ${marker};`));
  const input = JSON.stringify({ session_id: "s", cwd: machine.project, ...DANGEROUS_CALL });
  async function startsOwnShell(shell) {
    rmSync(marker, { force: true });
    expect((await machine.run([shell, "-c", command], { input })).stdout).toContain("permissionDecision");
    return existsSync(marker);
  }
  expect([await startsOwnShell("/bin/sh"), await startsOwnShell("/bin/bash")]).toEqual([false, true]);
  // As GNU Stow links dotfiles, one by one.
  const dotfiles = join(machine.home, "dotfiles");
  cpSync(machine.copy, dotfiles, { recursive: true });
  rmSync(script);
  symlinkSync(join(dotfiles, "hooks/pre-tool-use.ts"), script);
  expect(await startsOwnShell("/bin/sh")).toBe(true);
});
