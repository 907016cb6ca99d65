// A mod cannot read Baton's config or state, so it asks the `baton` command of its own install.
import type { Client, RunOptions } from "./client.ts";

/** Sends `request` as JSON, and resolves to the JSON that the command prints. `options.env` is `hookEnv()`. */
export async function runBaton<Reply>($: Client, args: string[], request: object, options: RunOptions): Promise<Reply> {
  // An install puts the mod beside the copy. A plugin is the copy.
  const copy = $.plugin.root.replace(/skills\/baton-\w+$/, "hooks/baton");
  const argv = [`${copy}/lib/cli/main.ts`, ...args];
  const { exitCode, stdout, stderr } = await $.process.run(argv, { ...options, stdin: JSON.stringify(request) });
  if (exitCode !== 0) throw new Error(stderr.trim().replace(/^baton: /i, ""));
  return JSON.parse(stdout);
}
