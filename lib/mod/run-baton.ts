// A mod cannot read Baton's config or state, so it asks the `baton` command of its own install.
import type { Client } from "./client.ts";

/** Sends `request` as JSON, and resolves to the JSON that the command prints. */
export async function runBaton<Reply>($: Client, args: string[], request: object, timeoutMs?: number): Promise<Reply> {
  // An install puts the mod beside the copy. A plugin is the copy.
  const copy = $.plugin.root.replace(/skills\/baton-\w+$/, "hooks/baton");
  const options = { stdin: JSON.stringify(request), env: await $.process.hookEnv(), timeoutMs };
  const { exitCode, stdout, stderr } = await $.process.run([`${copy}/lib/cli/main.ts`, ...args], options);
  if (exitCode !== 0) throw new Error(stderr.trim().replace(/^baton: /i, ""));
  return JSON.parse(stdout);
}
