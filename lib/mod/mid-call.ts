// Two moments of a tool call that no hook sees. A mod does, and passes them on to `baton mid-call`.
import type { Client, ToolCall } from "./client.ts";
import { runBaton } from "./run-baton.ts";

/** A command that waited this long between its hooks and its run was most likely put to the user. */
export const LONG_WAIT_MS = 2000;

export interface MidCall {
  session_id: string;
  cwd: string;
  agent_id?: string;
  tool_use_id: string;
  /** Of an Edit. */
  file_path: string;
  old_string: string;
}

const askedAt = new Map<unknown, number>();
const editedFiles = new Set<unknown>();

/** If that fails, the call goes on as it would have without. */
async function tellBaton($: Client, moment: "waited" | "unmatched", call: ToolCall): Promise<void> {
  const [session_id, cwd, env] = await Promise.all([$.session.id(), $.session.cwd(), $.process.hookEnv()]);
  const [tool_use_id, file_path, old_string] = [call.tool_use_id, call.file_path, call.old_string].map(String);
  const request = { session_id, cwd, agent_id: call.agentId, tool_use_id, file_path, old_string };
  await runBaton($, ["mid-call", moment], request, { env, cwd }).catch(() => {});
}

/** For `tool.call`. The client rejects an Edit that finds no match before any hook runs. */
export async function beforeChecks($: Client, call: ToolCall): Promise<void> {
  if (call.tool === "Bash") askedAt.set(call.tool_use_id, Date.now());
  if (call.tool === "Edit" && editedFiles.has(call.file_path)) {
    const text = await $.fs.read(String(call.file_path)).catch(() => "");
    if (!text.replaceAll("\r\n", "\n").includes(String(call.old_string))) await tellBaton($, "unmatched", call);
  }
  editedFiles.add(call.file_path);
}

/** For `tool.run`, which comes after the user's yes. */
export async function beforeRun($: Client, call: ToolCall): Promise<void> {
  const waitedMs = Date.now() - (askedAt.get(call.tool_use_id) ?? Date.now());
  askedAt.delete(call.tool_use_id);
  if (waitedMs > LONG_WAIT_MS) await tellBaton($, "waited", call);
}
