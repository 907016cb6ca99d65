// Commands that changed no file that was there. The next snapshot shows whether they made any.
import { unlessMissing } from "../../system/errors.ts";
import { runtime } from "../../system/runtime.ts";
import { PRIVATE_FOLDER, projectPath } from "./layout.ts";
import { type OpenCommand, openPath, readRecord, recordNames } from "./records.ts";

export interface SetAside {
  open: OpenCommand;
  endedMs: number;
  file: string;
}

export function setAside(open: OpenCommand, endedMs: number): void {
  runtime.makeFolders(projectPath(open.root), PRIVATE_FOLDER);
  unlessMissing(() => runtime.rename(openPath(open), projectPath(open.root, `${endedMs}.${open.id}.json`)));
}

/** Oldest first. */
export function commandsSetAside(root: string): SetAside[] {
  return recordNames(projectPath(root))
    .sort()
    .flatMap((name) => {
      const [endedMs, file] = [Number.parseInt(name, 10), projectPath(root, name)];
      const open = endedMs > 0 && readRecord<OpenCommand>(file);
      return open ? { open, endedMs, file } : [];
    });
}
