import { isMachineMade } from "../text/client-prompts.ts";
import type { Entry } from "./entry.ts";

/** The client and IDEs put these before or after what was typed. In the middle, they are the user's own words. */
const LEADING_WRAPPERS = /^(?:\s*<(system-reminder|ide_\w+)>.*?<\/\1>)+/s;
const TRAILING_WRAPPER = /\n<(?:system-reminder|ide_\w+)>/;
/** The client's own commands that hand their argument to Claude. */
const PROMPTING_COMMANDS = ["/plan", "/goal"];

const tag = (name: string, text: string): string =>
  new RegExp(`<${name}>(.*?)</${name}>`, "s").exec(text)?.[1]?.trim() ?? "";

export function withoutWrappers(block: string): string {
  if (!block.includes("<")) return block.trim();
  const text = block.replace(LEADING_WRAPPERS, "").trim();
  const end = /<\/(?:system-reminder|ide_\w+)>$/.test(text.slice(-50)) ? text.search(TRAILING_WRAPPER) : -1;
  return end < 0 ? text : text.slice(0, end).trim();
}

/** A skill or custom command starts with its message; the client's own commands start with their name. */
function commandRequest(text: string): string {
  const [name, args] = [tag("command-name", text), tag("command-args", text)];
  const isRequest = text.startsWith("<command-message>") || (args && PROMPTING_COMMANDS.includes(name));
  return isRequest ? `${name} ${args}`.trim() : "";
}

/** What the person typed in one text block, or "" when the client wrote it. */
export function typedText(block: string): string {
  const text = withoutWrappers(block);
  if (text.startsWith("<command-")) return commandRequest(text);
  return isMachineMade(text) ? "" : text;
}

/** What the client tells through the user's role. */
export function clientEvents(block: string): Entry[] {
  if (block.startsWith("[Request interrupted")) return [{ kind: "interrupt" }];
  if (!block.includes("<task-notification>")) return [];
  // A monitor also notifies while it goes on running, and then gives no final status.
  return block
    .split("<task-notification>")
    .filter((notice) => !["", "running"].includes(tag("status", notice)))
    .map((notice) => ({
      kind: "task-ended",
      id: tag("task-id", notice),
      hasFailed: tag("status", notice) === "failed",
    }));
}
