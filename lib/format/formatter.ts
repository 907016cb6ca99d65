import type { RunResult } from "../system/runtime.ts";
import type { EditedFile } from "./edited-file.ts";
import type { Evidence } from "./evidence.ts";
import type { Folder } from "./folders.ts";
import type { StyleOptions } from "./style-options.ts";

/** Looks at the edited file, and at the folder where the evidence was found. */
type Look<T> = (file: EditedFile, folder: Folder) => T | Promise<T>;

/** Runs the formatter's program with other arguments, which must write nothing. */
export type Ask = (...args: string[]) => Promise<RunResult>;
/** What only the formatter itself can say. Each question costs a run, so it is put only where it can matter. */
export type Question = (file: EditedFile, folder: Folder, ask: Ask) => boolean | Promise<boolean>;

export interface Formatter {
  name: string;
  /** Endings such as ".py", or whole names such as "Gemfile". */
  extensions: string[];
  /** What shows that a project chose this formatter. A configured row that has none always applies. */
  evidence?: Evidence[];
  /** Weaker signs, which count in a folder where no formatter of the same language has evidence. */
  hints?: Evidence[];
  /** Signs that another tool decides the layout, beside which a hint counts for nothing. */
  outweighHints?: Evidence[];
  /** The tool's package, which in a package.json is a hint for its core languages only. */
  dependency?: { name: string; extensions: string[] };
  /** True where the project has this tool for another job, so that the search goes on. */
  stepsAside?: Look<boolean>;
  /** `{file}` stands for the file's path, or for that of its copy. A copy otherwise goes last. */
  command: string[];
  /** Further options, which go after the command. */
  options?: Look<string[]>;
  /** Passed on where the project's scripts or pre-commit hooks give them. */
  styleOptions?: StyleOptions;
  /** The command rewrites a file, so it is given a copy. Otherwise it reads stdin and prints the result. */
  needsCopy?: boolean;
  env?: Record<string, string>;
  /** Where a project keeps this program, besides the usual folders. */
  binFolder?: string;
  /** Where to run, if not in the folder of the evidence. */
  runsIn?: (file: EditedFile) => Folder | undefined;
  /** Files in gitignore syntax that the tool does not apply to a named file, or reads in one folder only. */
  ignoreFiles?: string[];
  /** True for other files that the tool would format when named, though it must not. */
  skips?: Look<boolean>;
  /** Asked before a result is used, where the tool applies its exclusions to a path but not to stdin. */
  excludes?: Question;
  /** Whether the project's config gives the tool a parser for this template. */
  readsTemplate?: Question;
  /** Some versions replace symbols in what they print. A result that lacks one of the file's is refused. */
  mayGarble?: boolean;
  /** The output of a failure that only says that the project excludes the file. */
  saysExcluded?: RegExp;
  /** Replaces the output of a failure that matches, where the tool's own words would mislead. */
  explains?: { output: RegExp; as: string };
}
