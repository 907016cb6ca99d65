// The further folders that the user has given Claude to work in. No payload names them.

import { realPath } from "../../commands/disk.ts";
import { clientSettings } from "../../contract/client-settings.ts";
import { resolve } from "../../deps/path.ts";
import { unlessUnreadable } from "../../system/errors.ts";
import { fileInfo } from "../../system/read-files.ts";
import { runtime } from "../../system/runtime.ts";
import { homeDir, isInside } from "../../system/standard-folders.ts";
import { asObject } from "../../text/json.ts";

const CHUNK = 1 << 20;
/** Chunks overlap by this much, so that a record on a border is seen whole. */
const OVERLAP = 1 << 14;
/** Quoted in a message or a tool's output, these quotes would be escaped. */
const RECORDED =
  /"type":"environment","snapshot":\{[^\n]{0,4096}?"additionalWorkingDirectories":(\[[^\n]{0,8192}?\])[,}]/g;

/** The client records `--add-dir` and `/add-dir` in the transcript. The latest record counts. */
function fromTranscript(path: string): unknown {
  const size = fileInfo(path)?.isFile ? (fileInfo(path)?.size ?? 0) : 0;
  if (size === 0) return [];
  const file = runtime.open(path);
  const buffer = new Uint8Array(CHUNK + OVERLAP);
  try {
    for (let end = size; end > 0; end -= CHUNK) {
      const text = new TextDecoder().decode(buffer.subarray(0, file.read(buffer, Math.max(0, end - CHUNK))));
      const list = [...text.matchAll(RECORDED)].at(-1)?.[1];
      if (list) return JSON.parse(list);
    }
    return [];
  } finally {
    file.close();
  }
}

/** A repository can ship either of its settings files, so they count only once the client has recorded them. */
export function addedFolders(project: string, transcript: string): string[] {
  return [
    () => asObject(clientSettings(project, "user").permissions).additionalDirectories,
    () => fromTranscript(transcript),
  ]
    .flatMap((read) => unlessUnreadable(read))
    .filter((folder) => typeof folder === "string")
    .map((folder) => realPath(resolve(project, folder.replace(/^~(?=\/|$)/, homeDir))))
    .filter((folder) => !isInside(folder, realPath(homeDir())));
}
