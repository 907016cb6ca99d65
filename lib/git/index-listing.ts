// What git's index holds about each file.

export interface IndexEntry {
  path: string;
  /** The mode, the object and the stage, as `git update-index --index-info` takes them. */
  staged: string;
  /** Of the work file, when git last found it to be as staged. */
  modifiedMs: number;
  size: number;
  isIntentToAdd: boolean;
  isSkipWorktree: boolean;
  isAssumedUnchanged: boolean;
}

export const LIST_INDEX = ["ls-files", "--stage", "--debug", "-z"];

const ENTRY = /([^\t]+)\t([^\0]+)\0.*\n {2}mtime: (\d+):(\d+)\n.*\n.*\n {2}size: (\d+)\tflags: (\w+)\n/g;

/** The bits of `ce_flags` in git's source. */
const FLAGS = { assumeUnchanged: 1 << 15, intentToAdd: 1 << 29, skipWorktree: 1 << 30 };

/** From the output of `LIST_INDEX`. A path has several entries during a conflict. */
export function indexEntries(listing: string): IndexEntry[] {
  return Array.from(listing.matchAll(ENTRY), ([, staged = "", path = "", seconds, nanoseconds, size, flags = ""]) => {
    const has = (flag: number) => (Number.parseInt(flags, 16) & flag) !== 0;
    return {
      path,
      staged,
      modifiedMs: Number(seconds) * 1000 + Number(nanoseconds) / 1e6,
      size: Number(size),
      isIntentToAdd: has(FLAGS.intentToAdd),
      isSkipWorktree: has(FLAGS.skipWorktree),
      isAssumedUnchanged: has(FLAGS.assumeUnchanged),
    };
  });
}
