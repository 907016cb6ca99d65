import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { COMMANDS } from "../../lib/cli/commands.ts";
import manifest from "../../package.json";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";

test("every command for people is listed, and has help", async () => {
  const machine = freshMachine({ git: false });
  const overview = (await machine.baton([])).stdout;
  expect(COMMANDS.autopilot).toBeDefined();
  expect(overview).not.toContain("autopilot");
  for (const name of Object.keys(COMMANDS).filter((each) => COMMANDS[each].about)) {
    expect(overview).toContain(`  ${name} `);
    expect(await machine.baton([name, "--help"])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`baton ${name}`),
    });
  }
  expect((await machine.baton(["help", "doctor"])).stdout).toMatch(/^Usage: baton doctor/);
});

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("--version prints the version", async () => {
    expect((await freshMachine({ runtime, git: false }).baton(["--version"])).stdout).toBe(`${manifest.version}\n`);
  });

  test.each([
    ["docter", 'Did you mean "doctor"?'],
    ["install --porject", 'Did you mean "--project"?'],
    ["install", "--user, or --project"],
    ["install --user --only", "argument missing"],
    ["install --user --only formt", 'Did you mean "format"?'],
    ["install --user --only format --without format", "leaves no feature"],
    ["install --project nowhere", "nowhere is not a folder"],
    ["install --project ../home", "Use --user"],
    ["bundle", "Name the folder"],
    ["config gate.comand", 'Did you mean "gate.command"?'],
  ])("baton %s fails in one line", async (typed, words) => {
    const { code, stdout, stderr } = await freshMachine({ runtime, git: false }).baton(typed.split(" "));
    expect([code, stdout, stderr]).toEqual([1, "", expect.stringMatching(/^baton: .*\n$/)]);
    expect(stderr).toContain(words);
  });

  test("colour is for a terminal without NO_COLOR", async () => {
    const machine = freshMachine({ runtime, git: false });
    async function onTerminal(env) {
      let output = "";
      const { promise: closed, resolve: exit } = Promise.withResolvers();
      const terminal = { data: (_terminal, bytes) => (output += Buffer.from(bytes)), exit };
      const argv = [join(machine.copy, "lib/cli/main.ts"), "config"];
      await Bun.spawn(argv, { cwd: machine.project, env: { ...machine.env, ...env }, terminal }).exited;
      await closed;
      return output;
    }
    const outputs = [
      await onTerminal({}),
      await onTerminal({ NO_COLOR: "1" }),
      (await machine.baton(["config"])).stdout,
    ];
    for (const output of outputs) expect(output).toContain("features.handoff");
    expect(outputs.map((output) => output.includes("\x1b["))).toEqual([true, false, false]);
  });
});

test.each(["doctor", "trust"])("%s takes its folder after --project too", async (command) => {
  const machine = freshMachine();
  expect((await machine.baton([command, "--project", machine.project], { cwd: machine.home })).stdout).toContain(
    machine.project,
  );
});
