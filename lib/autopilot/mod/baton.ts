// A mod can import nothing from outside its folder, so it reaches the rest of Baton through `baton autopilot`.
import type { Client } from "./client.ts";
import type { Calls } from "./protocol.ts";

export async function askBaton<Name extends keyof Calls>(
  $: Client,
  name: Name,
  request: Calls[Name]["request"],
): Promise<Calls[Name]["reply"]> {
  const baton = $.plugin.root.replace(/skills\/[^/]+$/, "hooks/baton/lib/cli/main.ts");
  const { transcriptPath } = await $.session.info();
  const event = { session_id: await $.session.id(), transcript_path: transcriptPath, cwd: await $.session.cwd() };
  const options = { stdin: JSON.stringify({ ...request, event }), env: await $.process.hookEnv() };
  const { exitCode, stdout, stderr } = await $.process.run([baton, "autopilot", name], options);
  if (exitCode !== 0) throw new Error(stderr.trim().replace(/^baton: /i, ""));
  return JSON.parse(stdout);
}
