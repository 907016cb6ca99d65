// Finds a Bash call near the end of a transcript, with its times and its result.
import { sleep } from "../system/deadline.ts";
import { runtime } from "../system/runtime.ts";
import { asObject, asObjects, asString, type JsonObject, parseObject } from "../text/json.ts";
import { readLines } from "./lines.ts";

export interface BashCall {
  command: string;
  cwd: string;
  /** No later than the command's real start. */
  startMs: number;
  endMs: number;
  exitedZero: boolean;
  /** Empty where the client kept only a part. */
  stdout: string;
}

type Wanted = (command: string) => boolean;

/** A call further back than this has hardly been the last word on the files. */
const TAIL_BYTES = 1_000_000;
/** The client writes a call's start at once, and its result about 100 ms late. */
const LAG_MS = 50;
const MOST_WAITS = 6;

function recordsAtEnd(transcript: string): JsonObject[] {
  const size = (transcript && runtime.stat(transcript)?.size) || 0;
  const records: JsonObject[] = [];
  if (size === 0) return records;
  const decoder = new TextDecoder();
  readLines(transcript, Math.max(0, size - TAIL_BYTES), size, (bytes) => {
    const line = decoder.decode(bytes);
    if (/"name":"Bash"|"tool_result"/.test(line)) records.push(parseObject(line) ?? {});
  });
  return records;
}

/** The client also calls it a success when a command goes on in the background, or `grep` finds nothing. */
function exitedZero(block: JsonObject, result: JsonObject): boolean {
  return (
    !block.is_error && result.interrupted === false && !result.backgroundTaskId && !result.returnCodeInterpretation
  );
}

function wholeStdout({ stdout, persistedOutputPath }: JsonObject): string {
  return persistedOutputPath ? "" : asString(stdout);
}

/** "unfinished" when the call's result is not there yet. */
function lastCallIn(records: JsonObject[], isWanted: Wanted): BashCall | "unfinished" | undefined {
  const calls = new Map<unknown, Partial<BashCall>>();
  let latest: Partial<BashCall> | undefined;
  function begin(id: unknown, { name, input }: JsonObject, more: Partial<BashCall>): void {
    const command = asString(asObject(input).command);
    if (name !== "Bash" || !isWanted(command)) return;
    if (!calls.has(id)) {
      latest = { command };
      calls.set(id, latest);
    }
    const call = calls.get(id) ?? {};
    Object.assign(call, more, { startMs: Math.max(call.startMs ?? 0, more.startMs ?? 0) });
  }
  for (const record of records) {
    const atMs = Date.parse(asString(record.timestamp));
    if (record.type === "call-started") begin(record.toolUseId, record, { startMs: atMs });
    if (record.type !== "assistant" && record.type !== "user") continue;
    for (const block of asObjects(asObject(record.message).content)) {
      if (block.type === "tool_use") begin(block.id, block, { startMs: atMs, cwd: asString(record.cwd) });
      const call = block.type === "tool_result" && calls.get(block.tool_use_id);
      const result = asObject(record.toolUseResult);
      if (call)
        Object.assign(call, { endMs: atMs, exitedZero: exitedZero(block, result), stdout: wholeStdout(result) });
    }
  }
  if (!latest) return undefined;
  const { command, cwd, startMs, endMs, stdout = "" } = latest;
  if (latest.exitedZero === undefined) return "unfinished";
  return command && cwd && startMs && endMs
    ? { command, cwd, startMs, endMs, stdout, exitedZero: latest.exitedZero }
    : undefined;
}

export async function lastBashCall(transcript: string, isWanted: Wanted): Promise<BashCall | undefined> {
  for (let waits = 0; waits < MOST_WAITS; waits++) {
    const call = lastCallIn(recordsAtEnd(transcript), isWanted);
    if (call !== "unfinished") return call;
    await sleep(LAG_MS);
  }
  return undefined;
}
