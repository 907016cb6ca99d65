import type { Entry } from "./entry.ts";

/** Blocks that the client or an IDE puts around what was typed. */
const WRAPPER = /<(system-reminder|ide_\w+)>.*?(?:<\/\1>|$)/gs;
const CLIENT_TEXT =
  /^(?:<(?:local-command-|bash-|task-notification|teammate-message|user-memory-input|[\w-]+-hook>|tick>)|Stop hook feedback|Caveat: The messages|This session is being continued from a previous)/;
/** The client's own commands that hand their argument to Claude. */
const PROMPTING_COMMANDS = ["/plan", "/goal"];

const tag = (name: string, text: string): string =>
  new RegExp(`<${name}>(.*?)</${name}>`, "s").exec(text)?.[1]?.trim() ?? "";

export function withoutWrappers(text: string): string {
  return (text.includes("<") ? text.replace(/<(system-reminder)>.*?(?:<\/\1>|$)/gs, "") : text).trim();
}

/** A skill or custom command starts with its message; the client's own commands start with their name. */
function commandRequest(text: string): string {
  const [name, args] = [tag("command-name", text), tag("command-args", text)];
  const isRequest = text.startsWith("<command-message>") || (args && PROMPTING_COMMANDS.includes(name));
  return isRequest ? `${name} ${args}`.trim() : "";
}

/** What the person typed in one text block, or "" when the client wrote it. */
export function typedText(block: string): string {
  const isWrapped = /^\s*<(?:system-reminder|ide_)|<\/(?:system-reminder|ide_\w+)>/.test(block);
  const text = (isWrapped ? block.replace(WRAPPER, "") : block).trim();
  if (text.startsWith("<command-")) return commandRequest(text);
  return CLIENT_TEXT.test(text) || text.startsWith("[Request interrupted") ? "" : text;
}

/** What the client tells through the user's role. */
export function clientEvents(block: string): Entry[] {
  if (block.startsWith("[Request interrupted")) return [{ kind: "interrupt" }];
  if (!block.includes("<task-notification>")) return [];
  // A monitor also notifies while it goes on running, and then gives no final status.
  return block
    .split("<task-notification>")
    .filter((notice) => !["", "running"].includes(tag("status", notice)))
    .map((notice) => ({ kind: "task-ended", id: tag("task-id", notice) }));
}
