import { existsSync, realpathSync, symlinkSync } from "node:fs";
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

/** Puts real programs on the machine's PATH. */
export function provide(machine, ...programs) {
  for (const name of programs.filter((program) => !existsSync(join(machine.bin, program)))) {
    symlinkSync(realpathSync(Bun.which(name)), join(machine.bin, name));
  }
}

/** A formatter that adds a line with its label to the file that it is given last. */
export const stamping = (label) => `#!/bin/sh\nfor file; do :; done\nprintf '%s\\n' '${label}' >> "$file"\n`;
