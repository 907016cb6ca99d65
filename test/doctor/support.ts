import { join } from "node:path";
import { freshMachine, uncompiled } from "../support/fresh.ts";

export const command = (text, more = {}) => ({ type: "command", command: text, ...more });
export const hooked = (hook, event = "Stop", matcher = undefined) => ({
  hooks: { [event]: [{ matcher, hooks: [hook] }] },
});

export function machineWithClient(options = {}, version = "2.1.358") {
  const machine = freshMachine({ git: false, ...uncompiled(), ...options });
  machine.write(join(machine.bin, "claude"), `#!/bin/sh\necho "${version} (Claude Code)"\n`);
  return machine;
}

/** The doctor's report, with the exit code and each finding as "level check". */
export async function doctor(machine, args = [], options = {}) {
  const { code, stdout, stderr } = await machine.baton(["doctor", "--json", ...args], options);
  if (stderr) throw new Error(stderr);
  const report = JSON.parse(stdout);
  return { ...report, code, checks: report.findings.map(({ level, check }) => `${level} ${check}`) };
}
