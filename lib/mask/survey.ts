// What the mod and `baton mask for-mod` say to each other. The client parses all of a mod at each start, so finding
// and judging secrets is left to that command.

export interface Question {
  /** The project's top folder and the current one. */
  root: string;
  cwd: string;
  /** Files and folders that calls have named, which the search may not reach. */
  named: string[];
}

export interface Stamp {
  size: number;
  mtimeMs: number;
}

export interface Survey {
  isOn: boolean;
  /** Each text to mask, and its name. */
  values: [string, string][];
  /** How the secret files and the two folders stood just before they were read. */
  stamps: [string, Stamp][];
  /** The paths that have been judged, whether or not they hold secrets. */
  judged: string[];
}
