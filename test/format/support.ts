import { existsSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { freshMachine } from "../support/fresh.ts";

/** Writes the files, and returns the machine. */
export function projectWith(files, options) {
  const machine = freshMachine(options);
  for (const [path, content] of Object.entries(files)) machine.write(path, content);
  return machine;
}

/** Writes a file as Claude would, and runs the hook. */
export function edit(machine, path, content, options) {
  const file_path = content === undefined ? resolve(machine.project, path) : machine.write(path, content);
  const call = { tool_name: "Write", tool_use_id: crypto.randomUUID(), tool_input: { file_path } };
  const payload = { hook_event_name: "PostToolUse", ...call };
  return machine.hook("post-tool-use", payload, options);
}

/** Changes a file as the client's Edit does, and runs the hook with what the client reports. */
export function change(machine, path, before, after, options) {
  const tool_input = { file_path: machine.write(path, after) };
  const tool_response = { originalFile: before.replaceAll("\r\n", "\n") };
  const payload = { tool_name: "Edit", tool_use_id: crypto.randomUUID(), tool_input, tool_response };
  return machine.hook("post-tool-use", payload, options);
}

/** Runs a command line between the hooks that the client calls around it. */
export async function runLine(machine, command) {
  const call = { tool_name: "Bash", tool_use_id: crypto.randomUUID(), tool_input: { command } };
  const options = { env: { CLAUDE_PID: "7" } };
  await machine.hook("pre-tool-use", call, options);
  await machine.run(["bash", "-c", command]);
  return machine.hook("post-tool-batch", { tool_calls: [call] }, options);
}

/** Puts a script in front of a real program, which it calls as `real`. */
export function wrap(machine, name, script) {
  rmSync(join(machine.bin, name), { force: true });
  machine.write(join(machine.bin, name), `#!/bin/sh\nreal() { '${realpathSync(Bun.which(name))}' "$@"; }\n${script}\n`);
}

/** Puts real programs on the machine's PATH. */
export function provide(machine, ...programs) {
  for (const name of programs.filter((program) => !existsSync(join(machine.bin, program)))) {
    symlinkSync(realpathSync(Bun.which(name)), join(machine.bin, name));
  }
}

/** A formatter that adds a line with its label to what it reads. */
export const stamping = (label) => `#!/bin/sh\ncat\nprintf '%s\\n' '${label}'\n`;

/** The same, for the file that it is given last. */
export const stampingFile = (label) => `#!/bin/sh\nfor file; do :; done\nprintf '%s\\n' '${label}' >> "$file"\n`;
