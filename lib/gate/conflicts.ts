import { gitPaths } from "../git/run.ts";
import { readSmallText } from "../system/read-files.ts";
import type { GatePlace } from "./test-folder.ts";

/** Lock files reach several megabytes. */
const LARGEST = 20 << 20;

/** Whether a file still has the markers of a merge conflict. */
export async function hasOpenConflict({ root, repository }: GatePlace): Promise<boolean> {
  const entries = (repository && (await gitPaths(root, ["ls-files", "--unmerged"]))) ?? [];
  const paths = new Set(entries.map((entry) => entry.slice(entry.indexOf("\t") + 1)));
  return [...paths].some((path) => /^<{7} /m.test(readSmallText(`${root}/${path}`, LARGEST) ?? ""));
}
