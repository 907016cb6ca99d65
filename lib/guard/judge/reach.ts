import type { Work } from "../../commands/effects.ts";

export interface Loss {
  name: string;
  /** Whether `git stash -u` in the project would save it. */
  isStashable: boolean;
  /** Git makes no stash while a merge or its like is waiting. */
  isInMerge?: boolean;
}

/** What a command takes away. */
export interface Reach {
  /** The files and folders to look into, for what git does not list. */
  roots: string[];
  /** All that it takes lies in these. Without them, it may lie anywhere. */
  scope?: string[];
  /** The files that it names one by one. */
  named?: string[];
  /** `work` is what the path is to the repository that the roots lie in. */
  takes(path: string, work?: Work): boolean;
  /** It is Claude's own scratch. */
  isScratch?(path: string): boolean;
  /** It leaves other repositories alone. */
  sparesCheckouts?: boolean;
  /** It takes ignored files that it was not asked to. */
  isUnasked?(path: string): boolean;
  route: string;
}
