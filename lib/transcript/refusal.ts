import { asObject, asObjects, type JsonObject } from "../text/json.ts";
import { subagentTranscripts } from "./locate.ts";
import { awaitUserRecord } from "./tail.ts";

/** Whether the client says that it refused a call. `toolDenialKind` would not do: a call stopped by Esc has one too. */
export async function neverRan(transcript: string, callId: string, agentId: string | undefined): Promise<boolean> {
  const file = agentId ? new Map(subagentTranscripts(transcript)).get(agentId) : transcript;
  if (!file) return false;
  const isResult = ({ message }: JsonObject) =>
    asObjects(asObject(message).content).some(({ tool_use_id }) => tool_use_id === callId);
  const result = await awaitUserRecord(file, (line) => line.includes(callId), isResult);
  return result?.toolDenialBeforeRun === true || asObject(result?.permissionDecision).decision === "reject";
}
