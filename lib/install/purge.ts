// What `baton uninstall` removes beside the copy.
import { readlinkSync, rmSync } from "node:fs";
import { projectConfigPath, userConfigPath } from "../config/load.ts";
import { localConfigPath } from "../config/local.ts";
import { join } from "../deps/path.ts";
import { dropHandoff, listHandoffs } from "../handoff/catalog.ts";
import { placeOf } from "../handoff/store/workplace.ts";
import { readPins } from "../pins/store.ts";
import { forgetConversation } from "../search/forget.ts";
import { codeCacheOf } from "../system/code-cache.ts";
import { exists } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { cacheDir, dataDir, homeDir, isInside, stateDir } from "../system/standard-folders.ts";
import { plural } from "../text/wording.ts";
import { copyDir, type Scope } from "./scope.ts";

export interface Removal {
  /** Empty for what is not worth a line. */
  what: string;
  remove(): void;
}

const removalOf = (path: string, what = path): Removal[] =>
  exists(path) ? [{ what, remove: () => rmSync(path, { recursive: true, force: true }) }] : [];

/** The copy's code cache, and the `baton` command if `make install` linked it to this copy. */
export function leftovers(scope: Scope): Removal[] {
  const link = join(homeDir(), ".local/bin/baton");
  const isLinked = runtime.lstat(link)?.isSymlink && isInside(copyDir(scope), readlinkSync(link));
  return [...(isLinked ? removalOf(link) : []), ...removalOf(codeCacheOf(copyDir(scope)), "")];
}

/** For a project, its config, pins and handoffs. For the user, everything that Baton keeps on this machine. */
export async function keptData({ project }: Scope): Promise<Removal[]> {
  if (!project) return [userConfigPath(), stateDir(), dataDir(), cacheDir()].flatMap((path) => removalOf(path));
  const listings = await Array.fromAsync(listHandoffs({ project: placeOf(project, project).project }));
  const remove = () => {
    for (const { id } of listings) {
      dropHandoff(id);
      forgetConversation(id);
    }
  };
  const handoffs =
    listings.length > 0 ? [{ what: `${plural(listings.length, "handoff")} of this project`, remove }] : [];
  const files = [projectConfigPath(project), localConfigPath(project), readPins(project).path];
  return [...files.flatMap((path) => removalOf(path)), ...handoffs];
}
