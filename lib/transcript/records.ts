// The transcript format is undocumented and changes between clients, so nothing here trusts a field's type.
import { isMachineMade } from "../text/client-prompts.ts";
import { asNumber, asObject, asObjects, asString, type JsonObject } from "../text/json.ts";
import type { Entry, Request } from "./entry.ts";
import { textBlocks, toolResult } from "./results.ts";
import { clientEvents, typedText } from "./user-text.ts";

const PLAN_PROMPT =
  /^Implement the following plan:\s*\n(.+?)(?:\n+If you need specific details from before exiting plan.*)?$/s;

function userWords(content: unknown, origin: unknown, delivery: Request["delivery"]): Entry[] {
  const blocks = textBlocks(content);
  const isHuman = ["", "human"].includes(asString(asObject(origin).kind));
  const text = isHuman ? blocks.map(typedText).filter(Boolean).join("\n") : "";
  // A queued command is recorded again, expanded, if it turns out to be a request.
  const isRequest = text && !(delivery === "queued" && /^\/[\w:-]+(?:\s|$)/.test(text));
  const hasImage = asObjects(content).some(({ type }) => type === "image");
  return isRequest ? [{ kind: "request", text, delivery, hasImage }] : blocks.flatMap(clientEvents);
}

function fromUser(record: JsonObject): Entry[] {
  const { content } = asObject(record.message);
  const results = asObjects(content).filter((block) => block.type === "tool_result");
  if (results.length > 0) {
    // What is typed while approving a call comes as a text block beside its result.
    const beside = record.isMeta ? [] : userWords(content, record.origin, "mid-turn");
    return [...results.map((block) => toolResult(block, record)), ...beside];
  }
  if (record.isCompactSummary) return [];
  if (record.isMeta) {
    const text = textBlocks(content).join("\n");
    return text && !isMachineMade(text) ? [{ kind: "instructions", text }] : [];
  }
  const plan = asString(record.planContent) || PLAN_PROMPT.exec(textBlocks(content)[0] ?? "")?.[1];
  if (!plan) return userWords(content, record.origin, "prompt");
  return [{ kind: "plan", text: plan }, ...userWords(record.planFeedback, undefined, "prompt")];
}

function fromAssistant(record: JsonObject): Entry[] {
  const message = asObject(record.message);
  const text = textBlocks(message.content).join("\n").trim();
  if (record.isApiErrorMessage) return [{ kind: "api-error", text }];
  if (message.model === "<synthetic>") return [];

  const usage = asObject(message.usage);
  const tokens =
    asNumber(usage.input_tokens) +
    asNumber(usage.cache_creation_input_tokens) +
    asNumber(usage.cache_read_input_tokens) +
    asNumber(usage.output_tokens);
  const entries: Entry[] = tokens > 0 ? [{ kind: "usage", tokens }] : [];
  if (text)
    entries.push({ kind: "reply", text, endsTurn: message.stop_reason !== "tool_use", mayGoOn: !message.stop_reason });
  for (const { type, id, name, input } of asObjects(message.content)) {
    if (type === "tool_use")
      entries.push({ kind: "call", id: asString(id), tool: asString(name), input: asObject(input) });
  }
  return entries;
}

function fromAttachment(attachment: JsonObject): Entry[] {
  if (attachment.type === "queued_command" && !attachment.isMeta && attachment.commandMode !== "bash") {
    return userWords(attachment.prompt, attachment.origin, "mid-turn");
  }
  if (attachment.type !== "hook_additional_context") return [];
  const text = [attachment.content].flat().map(asString).join("\n");
  if (attachment.hookEvent === "SessionStart") return [{ kind: "start-hook", text }];
  return attachment.hookEvent === "Stop" ? [{ kind: "stop-hook", text }] : [];
}

function fromQueue({ operation, content }: JsonObject): Entry[] {
  if (operation === "enqueue") return userWords(content, undefined, "queued");
  if (operation === "remove") return [{ kind: "queue", change: "absorbed" }];
  if (operation === "dequeue") return [{ kind: "queue", change: "dequeued" }];
  return asString(operation).startsWith("pop") ? [{ kind: "queue", change: "withdrawn" }] : [];
}

function fromSystem({ subtype, content, compactMetadata }: JsonObject): Entry[] {
  if (subtype === "compact_boundary")
    return [{ kind: "compaction", tokens: asNumber(asObject(compactMetadata).postTokens) }];
  const text = subtype === "away_summary" ? asString(content).replace(/\s*\(disable recaps[^)]*\)\s*$/, "") : "";
  return text ? [{ kind: "recap", text }] : [];
}

/** What one line of a transcript says. Bookkeeping and unknown records say nothing. */
export function entriesOf(record: JsonObject): Entry[] {
  switch (record.type) {
    case "user":
      return fromUser(record);
    case "assistant":
      return fromAssistant(record);
    case "attachment":
      return fromAttachment(asObject(record.attachment));
    case "queue-operation":
      return fromQueue(record);
    case "system":
      return fromSystem(record);
    case "pr-link":
      return [{ kind: "pull-request", url: asString(record.prUrl) }];
    default:
      return [];
  }
}
