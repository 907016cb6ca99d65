// What Baton learnt of a file at its last edit. It holds only while the file is as Baton left it.

import { join } from "../deps/path.ts";
import { unlessUnwritable } from "../system/errors.ts";
import { fileInfo, withoutBom } from "../system/read-files.ts";
import { stateRecords } from "../system/state-records.ts";
import { shortHash } from "../text/hash.ts";
import type { EditedFile } from "./edited-file.ts";

/** The text that an edit is measured against, and whether it was formatted, if that is known without a run. */
export interface Baseline {
  text: string;
  isFormatted?: boolean;
}

interface Visit {
  left: string;
  isFormatted?: boolean;
  /** Set when the edit could not be formatted, as with a syntax error. It then counts as one with the next. */
  before?: string;
}

const MAY_BE_CONFIG = /^[._]|config|\.(?:jsonc?|toml|ya?ml|lock|mod)$/;

const visits = stateRecords<Visit>("formatted", 1);

const digestOf = (text: string): string => shortHash(withoutBom(text));

function hasConfigChanged(file: EditedFile, sinceMs: number): boolean {
  const configs = file.folders.flatMap(({ path, names }) =>
    [...names].filter((name) => MAY_BE_CONFIG.test(name)).map((name) => join(path, name)),
  );
  return configs.some((path) => {
    const info = path === file.path ? undefined : fileInfo(path);
    return info?.isFile && info.changedMs >= sinceMs;
  });
}

export function baselineOf(file: EditedFile, earlier: string): Baseline {
  const visit = visits.read(file.path);
  if (visit?.left !== digestOf(earlier)) return { text: earlier };
  const isStale = hasConfigChanged(file, fileInfo(visits.path(file.path))?.modifiedMs ?? 0);
  return { text: visit.before ?? earlier, isFormatted: isStale ? undefined : visit.isFormatted };
}

/** It only spares work, so a state folder that cannot be written is no reason to fail an edit that is formatted. */
export function noteVisit(file: EditedFile, left: string, learnt: Omit<Visit, "left">): void {
  unlessUnwritable(() => visits.write(file.path, { left: digestOf(left), ...learnt }));
}
