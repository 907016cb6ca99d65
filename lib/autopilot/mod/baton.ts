import type { Client } from "../../mod/client.ts";
import { runBaton } from "../../mod/run-baton.ts";
import type { Calls } from "./protocol.ts";

export async function askBaton<Name extends keyof Calls>(
  $: Client,
  name: Name,
  request: Calls[Name]["request"],
): Promise<Calls[Name]["reply"]> {
  const { transcriptPath } = await $.session.info();
  const event = { session_id: await $.session.id(), transcript_path: transcriptPath, cwd: await $.session.cwd() };
  return runBaton($, ["autopilot", name], { ...request, event }, { env: await $.process.hookEnv() });
}
