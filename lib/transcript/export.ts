import { redact } from "../secrets/redact.ts";
import { runtime } from "../system/runtime.ts";
import { asString } from "../text/json.ts";
import { codeBlock, containedMarkdown, escapeHtml } from "../text/markdown.ts";
import { plainText } from "../text/plain.ts";
import { clip } from "../text/shorten.ts";
import { oneLine } from "../text/wording.ts";
import type { Entry, ToolCall, ToolResult } from "./entry.ts";
import { followTranscript, type Reader, rereadFrom, startOfTranscript } from "./follow.ts";
import { deliveredBy, emptyQueue } from "./queue.ts";
import { withoutWrappers } from "./user-text.ts";

const FLUSH_AT = 1 << 16;
const MOST_OPEN_CALLS = 100;
const OUTCOMES: Record<string, string> = { ok: "", invalid: " (failed)" };

const clean = (text: string): string => redact(plainText(text));

function formatInput({ input }: ToolCall): string {
  const fields = Object.entries(input).map(([key, value]) => {
    const text = typeof value === "string" ? value : JSON.stringify(value, null, 2);
    return `${key}:${text.includes("\n") ? "\n" : " "}${text}`;
  });
  return clean(fields.join("\n"));
}

function formatCall(call: ToolCall, result: ToolResult | undefined): string {
  const { command, file_path, pattern, url, description } = call.input;
  const subject = clip(oneLine(clean(asString(command ?? file_path ?? pattern ?? url ?? description))), 100);
  const outcome = result ? (OUTCOMES[result.outcome] ?? ` (${result.outcome})`) : " (no result)";
  const summary = escapeHtml(`${oneLine(clean(call.tool))}${subject && `: ${subject}`}${outcome}`);
  const blocks = [formatInput(call), clean(withoutWrappers(result?.output ?? ""))]
    .filter(Boolean)
    .map((text) => codeBlock(text));
  return [`<details><summary>${summary}</summary>`, ...blocks, "</details>"].join("\n\n");
}

/** Turns entries into Markdown blocks, holding only what is still unanswered. */
function markdownReader(emit: (block: string) => void): Reader & { finish(): void } {
  const calls = new Map<string, ToolCall>();
  const queue = emptyQueue();
  let speaker = "";
  let time = "";
  const say = (who: string, block: string) => {
    if (who !== speaker) emit(who === "User" && time ? `## User, ${time}` : `## ${who}`);
    speaker = who;
    emit(block);
  };
  const request = (text: string) => say("User", codeBlock(clean(text), "text"));
  const settle = (call: ToolCall, result?: ToolResult) => {
    calls.delete(call.id);
    say("Claude", formatCall(call, result));
  };

  function show(entry: Entry): void {
    if (entry.kind === "request" || entry.kind === "queue") {
      const delivered = deliveredBy(queue, entry);
      if (delivered) request(delivered.text);
    } else if (entry.kind === "call") {
      const [oldest] = calls.values();
      if (oldest && calls.size >= MOST_OPEN_CALLS) settle(oldest);
      calls.set(entry.id, entry);
    } else if (entry.kind === "result") {
      const call = calls.get(entry.id);
      if (call) settle(call, entry);
      if (entry.feedback) request(entry.feedback);
    } else if (entry.kind === "reply") {
      say("Claude", containedMarkdown(clean(entry.text)));
    } else if (entry.kind === "plan") say("Accepted plan", containedMarkdown(clean(entry.text)));
    else if (entry.kind === "api-error") say("Claude", codeBlock(clean(entry.text)));
    else if (entry.kind === "interrupt") emit("*Interrupted by the user.*");
    else if (entry.kind === "compaction") emit("*The context was compacted here.*");
  }

  return {
    read(entries, record) {
      time = /^[\d-]{10}T[\d:]{5}/.exec(asString(record.timestamp))?.[0].replace("T", " ").concat(" UTC") ?? time;
      if (!record.isSidechain) entries.forEach(show);
    },
    // Only a rewind made during the export gets here.
    restart: () => emit("*The conversation was rewound here, and follows again.*"),
    wantsResults: () => true,
    wantsWholeTexts: true,
    finish() {
      for (const call of [...calls.values()]) settle(call);
      queue.waiting.forEach(request);
    },
  };
}

/** Writes a conversation as redacted Markdown, piece by piece. Rewound turns and subagents' own steps are left out. */
export function exportTranscript(path: string, write: (text: string) => void): void {
  if (!runtime.stat(path)?.isFile) throw new Error(`There is no transcript ${path}.`);
  let isEmpty = true;
  let folder = "";
  const rewinds = followTranscript(path, startOfTranscript(), {
    read(entries, record) {
      folder ||= asString(record.cwd);
      isEmpty &&= entries.length === 0;
    },
    restart() {},
    wantsResults: () => false,
  });
  if (isEmpty) throw new Error(`${path} holds no conversation.`);
  let pending = "# Conversation\n";
  // An archive outlives its transcript, and then only this says whose it is.
  if (folder) pending += `\nFolder: \`${oneLine(clean(folder)).replaceAll("`", "'")}\`\n`;
  const reader = markdownReader((block) => {
    pending += `\n${block}\n`;
    if (pending.length < FLUSH_AT) return;
    write(pending);
    pending = "";
  });
  followTranscript(path, rereadFrom(rewinds), reader);
  reader.finish();
  write(pending);
}
