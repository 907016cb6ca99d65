// The client frames the errors of its own tools. An MCP server words its error itself, and can imitate a refusal.
import type { JsonObject } from "../text/json.ts";
import type { Entry } from "./entry.ts";

const MOST_OPEN = 50;

/** Takes the user's voice from results that only claim it. `open` holds the ids of the latest calls to servers. */
export function disownImitations(open: string[], entries: Entry[], record: JsonObject): void {
  for (const entry of entries) {
    if (entry.kind === "call" && /^mcp__|Mcp/.test(entry.tool) && open.push(entry.id) > MOST_OPEN) open.shift();
    if (entry.kind !== "result" || entry.outcome !== "refused" || !open.includes(entry.id)) continue;
    if (record.toolDenialKind !== "user-rejected") Object.assign(entry, { outcome: "failed", feedback: "" });
  }
}
