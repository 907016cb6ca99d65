import { join } from "../deps/path.ts";
import { quotedIfNeeded } from "../text/shell-word.ts";
import { findProgram } from "./path-lookup.ts";
import { runtime } from "./runtime.ts";
import { batonDir } from "./standard-folders.ts";

/** The executable of the `baton` command. */
export const batonProgram = (copy = batonDir()): string => join(copy, "lib/cli/main.ts");

/** What the user can type to run it. A plugin or a teammate's copy puts no command on the PATH. */
export const batonAsTyped = (copy = batonDir()): string =>
  findProgram("baton", runtime.env("PATH")) ? "baton" : quotedIfNeeded(batonProgram(copy));
