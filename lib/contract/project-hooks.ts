// The client follows a project's settings only while `.claude` has been there since its start. After a checkout of a branch
// without that folder, it runs none of the project's hooks, even when they are back.
import { join } from "../deps/path.ts";
import { unlessUnwritable } from "../system/errors.ts";
import { exists } from "../system/read-files.ts";
import { type Retention, statePath } from "../system/state-records.ts";
import { claim, removeFile } from "../system/write-files.ts";
import { shortHash } from "../text/hash.ts";
import { clientPid } from "./client.ts";

const FOLDER = "unfollowed";

export const projectHooksRetention = (): Retention[] => [{ folder: FOLDER, days: 7 }];

const markOf = (project: string): string => statePath(FOLDER, `${clientPid()}-${shortHash(project)}`);

/** Whether this client may have stopped following the project's settings. */
export const mayBeUnfollowed = (project: string): boolean => exists(markOf(project));

export function noteIfUnfollowed(project: string): void {
  if (!exists(join(project, ".claude"))) unlessUnwritable(() => claim(markOf(project)));
}

/** For the project's own copy, whose running proves it. */
export function noteFollowed(project: string): void {
  if (mayBeUnfollowed(project)) unlessUnwritable(() => removeFile(markOf(project)));
}
