import { sleep } from "../system/deadline.ts";
import { fileInfo } from "../system/read-files.ts";
import { asObject, asObjects, asString, parseObject } from "../text/json.ts";
import { readLines } from "./lines.ts";

/** The client writes a call's start at once, and a reply about 100 ms late. */
const LAG_MS = 50;
const MOST_WAITS = 6;
/** A turn that is longer has done more than answer. */
const MOST_BYTES = 5_000_000;

/** The tools that were called after an offset of the transcript. Undefined unless a reply there shows that it is kept up. */
export async function toolsCalledSince(transcript: string, offset: number): Promise<string[] | undefined> {
  const decoder = new TextDecoder();
  for (let waits = 0; waits < MOST_WAITS; waits++) {
    const size = fileInfo(transcript)?.size;
    if (size === undefined || size < offset || size - offset > MOST_BYTES) return undefined;
    const tools: string[] = [];
    let hasReply = false;
    readLines(transcript, offset, size, (bytes) => {
      const line = decoder.decode(bytes);
      const { type, name, message } = (/"type":"(?:assistant|call-started)"/.test(line) && parseObject(line)) || {};
      if (type === "call-started") tools.push(asString(name));
      if (type !== "assistant") return;
      hasReply = true;
      const calls = asObjects(asObject(message).content).filter((block) => block.type === "tool_use");
      tools.push(...calls.map((call) => asString(call.name)));
    });
    if (hasReply) return tools;
    await sleep(LAG_MS);
  }
  return undefined;
}
