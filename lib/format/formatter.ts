import type { EditedFile } from "./edited-file.ts";
import type { Evidence } from "./evidence.ts";
import type { Folder } from "./folders.ts";

/** Looks at the edited file, and at the folder where the evidence was found. */
type Look<T> = (file: EditedFile, folder: Folder) => T | Promise<T>;

export interface Formatter {
  name: string;
  /** Endings such as ".py", or whole names such as "Gemfile". */
  extensions: string[];
  /** What shows that a project chose this formatter. A configured row that has none always applies. */
  evidence?: Evidence[];
  /** Weaker signs, which count in a folder where no formatter of the same language has evidence. */
  hints?: Evidence[];
  /** True where the project has this tool for another job, so that the search goes on. */
  stepsAside?: Look<boolean>;
  /** `{file}` stands for the path, which otherwise goes last. */
  command: string[];
  /** Further options, which go before the path. */
  options?: Look<string[]>;
  /** The command reads the text on stdin and prints the result. Otherwise it rewrites the file. */
  stdin?: boolean;
  env?: Record<string, string>;
  /** Where a project keeps this program, besides the usual folders. */
  binFolder?: string;
  /** Run in the nearest folder that has this file, and not in that of the evidence. */
  runsBeside?: string;
  /** Files in gitignore syntax that the tool does not apply to a named file, or reads in one folder only. */
  ignoreFiles?: string[];
  /** True for other files that the tool would format when named, though it must not. */
  skips?: Look<boolean>;
  /** The tool would take a path with `*` or `?` in it for other files, so it is not given one. */
  expandsWildcards?: boolean;
  /** The output of a failure that only says that the project excludes the file. */
  saysExcluded?: RegExp;
  /** Replaces the output of a failure that matches, where the tool's own words would mislead. */
  explains?: { output: RegExp; as: string };
}
