// Three moments that no hook sees. A mod does, and passes them on to `baton relay`.
import type { Client, Load, ToolCall } from "./client.ts";
import { runBaton } from "./run-baton.ts";

/** A command that waited this long between its hooks and its run was most likely put to the user. */
export const LONG_WAIT_MS = 2000;

interface UnmatchedEdit {
  moment: "unmatchedEdit";
  tool_use_id: string;
  agent_id?: string;
  file_path: string;
  old_string: string;
}

type Moment =
  | UnmatchedEdit
  | { moment: "longWait"; tool_use_id: string }
  | { moment: "rewind"; transcript_path: string; lastKept?: string };

export type Relayed = Moment & { session_id: string; cwd: string };

const arrivedAt = new Map<string, number>();
const editedFiles = new Set<unknown>();

/** If this fails, things go on as they would without the mod. */
async function relay($: Client, moment: Moment): Promise<void> {
  const [session_id, cwd, env] = await Promise.all([$.session.id(), $.session.cwd(), $.process.hookEnv()]);
  await runBaton($, ["relay", "for-mod"], { ...moment, session_id, cwd }, { env, cwd }).catch(() => {});
}

/** For `prompt.submit`. By then Claude has heard what the formatter did. */
export const forgetEdits = (): void => editedFiles.clear();

/** The client rejects an Edit that lacks its one match, before any hook runs. */
async function relayUnmatched($: Client, call: ToolCall): Promise<void> {
  const [file_path, old_string] = [String(call.file_path), String(call.old_string)];
  const text = await $.fs.read(file_path).catch(() => "");
  if (text.replaceAll("\r\n", "\n").split(old_string).length === 2) return;
  const { tool_use_id, agentId: agent_id } = call;
  await relay($, { moment: "unmatchedEdit", tool_use_id, agent_id, file_path, old_string });
}

/** For `tool.call`, which comes before the hooks and the permission question. */
export async function beforeHooks($: Client, call: ToolCall): Promise<void> {
  if (call.tool === "Bash") arrivedAt.set(call.tool_use_id, Date.now());
  if (call.tool === "Edit" && editedFiles.has(call.file_path)) await relayUnmatched($, call);
  if (call.file_path) editedFiles.add(call.file_path);
}

/** For `tool.run`, which comes after the user's yes. */
export async function beforeRun($: Client, { tool_use_id }: ToolCall): Promise<void> {
  const waitedMs = Date.now() - (arrivedAt.get(tool_use_id) ?? Date.now());
  arrivedAt.delete(tool_use_id);
  if (waitedMs > LONG_WAIT_MS) await relay($, { moment: "longWait", tool_use_id });
}

/** For `session.load`, once it is done. Only a rewind has both an id and the messages that stay. */
export async function afterLoad($: Client, { id, messages }: Load): Promise<void> {
  if (!id || !messages) return;
  const lastKept = messages.findLast(({ handle }) => handle)?.handle;
  await relay($, { moment: "rewind", transcript_path: (await $.session.info()).transcriptPath, lastKept });
}
