import { fileInfo } from "../system/read-files.ts";
import { asObject, asString, type JsonObject, parseObject } from "../text/json.ts";
import { readLines } from "../transcript/lines.ts";

/** An attachment's kind stands near the start of its record. */
const HEAD_BYTES = 400;

/** The condition of the /goal that the transcript leaves running. A resume sets it again without telling a mod. */
export function recordedGoal(transcript: string): string | undefined {
  const decoder = new TextDecoder();
  let status: JsonObject = {};
  readLines(transcript, 0, fileInfo(transcript)?.size ?? 0, (bytes) => {
    if (decoder.decode(bytes.subarray(0, HEAD_BYTES)).includes('"attachment":{"type":"goal_status"'))
      status = asObject(parseObject(decoder.decode(bytes))?.attachment);
  });
  return status.met === false && !status.failed ? asString(status.condition) : undefined;
}
