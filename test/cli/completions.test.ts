import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually, freshMachine } from "../support/fresh.ts";

const CASES = [
  ["baton sea", "search"],
  ["baton search --li", "--limit"],
  ["baton config set gate.comm", "gate.command"],
  ["baton completions z", "zsh"],
  ["baton show a-fi", "a-file.md"],
];

const SHELLS = {
  bash: { flags: ["--norc"], load: 'eval "$(baton completions bash)"' },
  zsh: { flags: ["-f"], load: 'autoload -U compinit; compinit -u; eval "$(baton completions zsh)"' },
  fish: { flags: ["--no-config"], load: "baton completions fish | source" },
};

for (const [name, { flags, load }] of Object.entries(SHELLS)) {
  test.skipIf(!Bun.which(name))(`Tab completes commands, options, keys and files in ${name}`, async () => {
    const machine = freshMachine({ git: false });
    symlinkSync(join(machine.copy, "lib/cli/main.ts"), join(machine.bin, "baton"));
    machine.write("a-file.md", "");
    machine.write(join(machine.bin, "record"), `#!/bin/sh\necho "$*" >> "$HOME/typed"\n`);
    machine.write(join(machine.home, "typed"), "");
    const env = { ...machine.env, TERM: name === "fish" ? "dumb" : "xterm" };
    const shell = Bun.spawn([Bun.which(name), ...flags, "-i"], { cwd: machine.project, env, terminal: { data() {} } });
    const lines = () => machine.read(join(machine.home, "typed")).split("\n").slice(0, -1);
    const enter = async (keys) => {
      const { length } = lines();
      shell.terminal.write(`${keys}\r`);
      return eventually(`${name} to run ${keys}`, () => lines()[length], 20_000);
    };
    try {
      await enter(`${load}; record ready`);
      // Ctrl-A goes to the start of the line, so that what was completed is recorded instead of run.
      for (const [typed, word] of CASES) expect(await enter(`${typed}\t\x01record `)).toBe(typed.replace(/\S+$/, word));
    } finally {
      shell.kill("SIGKILL");
    }
  });
}

test("no internal command is offered", async () => {
  const { stdout } = await freshMachine({ git: false }).baton(["completions", "bash"]);
  expect(stdout).toContain("    doctor) ");
  expect(stdout).not.toContain("    autopilot) ");
});
