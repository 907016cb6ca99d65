import { fileInfo } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { parseObject } from "../text/json.ts";

const CHUNK = 1 << 20;
/** Chunks overlap by this much, so that a record on a border is seen whole. */
const OVERLAP = 1 << 14;
/** Quoted in a message or a tool's output, these quotes would be escaped. */
const RECORDED =
  /"type":"environment","snapshot":\{[^\n]{0,4096}?"additionalWorkingDirectories":(\[[^\n]{0,8192}?\])[,}]/g;

/** The client records `--add-dir` and `/add-dir` in the transcript. The latest record counts. */
export function recordedFolders(path: string): unknown {
  const info = fileInfo(path);
  const size = info?.isFile ? info.size : 0;
  if (size === 0) return [];
  const file = runtime.open(path);
  const buffer = new Uint8Array(CHUNK + OVERLAP);
  try {
    for (let end = size; end > 0; end -= CHUNK) {
      const text = new TextDecoder().decode(buffer.subarray(0, file.read(buffer, Math.max(0, end - CHUNK))));
      const list = [...text.matchAll(RECORDED)].at(-1)?.[1];
      if (list) return parseObject(`{"list":${list}}`)?.list;
    }
    return [];
  } finally {
    file.close();
  }
}
