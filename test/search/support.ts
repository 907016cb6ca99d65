import { join } from "node:path";
import { Transcript } from "../support/transcript.ts";

/** A conversation in the folder where the client would keep it. `id` is padded to the length of the client's own. */
export function conversation(machine, id, cwd = machine.project) {
  const folder = join(machine.home, ".claude/projects", cwd.replace(/[^a-zA-Z0-9]/g, "-"));
  const whole = `${id.padEnd(8, "0")}-0000-4000-8000-000000000000`;
  return Object.assign(new Transcript(join(folder, `${whole}.jsonl`), cwd), { id: whole });
}

export async function hits(machine, words, flags = [], options = {}) {
  const { code, stdout, stderr } = await machine.baton(["search", ...words.split(" "), ...flags, "--json"], options);
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** The ids as they were given to `conversation`, best first. */
export const found = async (...args) => (await hits(...args)).map(({ id }) => id.slice(0, 8).replace(/0+$/, ""));

/** Ends the conversation, so that Baton saves its handoff. */
export const end = (machine, { id, path }) =>
  machine.hook("session-end", { session_id: id, transcript_path: path, reason: "prompt_input_exit" });

export const slashCommand = (machine, command_args, more = {}) =>
  machine.hook("user-prompt-expansion", {
    command_name: "handoff",
    command_args,
    prompt: `/handoff ${command_args}`,
    ...more,
  });
