// What Claude has lately done to one file.
import { fileInfo } from "../system/read-files.ts";
import { asObject, asObjects, asString, parseObject } from "../text/json.ts";
import { readLines } from "./lines.ts";

const TAIL_BYTES = 8 << 20;

export interface OwnChanges {
  /** The lines that Edit and Write have added and removed, each after its `+` or `-`. */
  patch: string[];
  /** The Bash calls that mention the file's name. */
  commands: { command: string; cwd: string }[];
}

export function ownChangesTo(transcript: string, name: string, isTheFile: (path: string) => boolean): OwnChanges {
  const changes: OwnChanges = { patch: [], commands: [] };
  const size = fileInfo(transcript)?.size ?? 0;
  if (size === 0) return changes;
  const decoder = new TextDecoder();
  readLines(transcript, Math.max(0, size - TAIL_BYTES), size, (bytes) => {
    const line = decoder.decode(bytes);
    const record = line.includes(name) ? parseObject(line) : undefined;
    const { filePath, structuredPatch, userModified } = asObject(record?.toolUseResult);
    if (filePath && !userModified && isTheFile(asString(filePath)))
      changes.patch.push(...asObjects(structuredPatch).flatMap(({ lines }) => [lines].flat().map(asString)));
    for (const block of record?.type === "assistant" ? asObjects(asObject(record.message).content) : []) {
      const command = block.name === "Bash" ? asString(asObject(block.input).command) : "";
      if (command.includes(name)) changes.commands.push({ command, cwd: asString(record?.cwd) });
    }
  });
  return changes;
}
