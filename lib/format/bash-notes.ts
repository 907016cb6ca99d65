// Carries what files held from before a Bash call to after it.
import { type Call, notePath } from "../contract/pending.ts";
import { readObject } from "../system/read-files.ts";
import { writeAtomically } from "../system/write-files.ts";
import { asObjects, asString } from "../text/json.ts";

export interface NotedFile {
  path: string;
  /** Empty where there was no such file. */
  earlier: string;
}

export const saveNote = (call: Call, files: NotedFile[]): void =>
  writeAtomically(notePath(call), JSON.stringify({ files }));

export const notedFiles = (call: Call): NotedFile[] =>
  asObjects(readObject(notePath(call)).files).map(({ path, earlier }) => ({
    path: asString(path),
    earlier: asString(earlier),
  }));
