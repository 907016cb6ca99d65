// Node's own POSIX functions as a package. Loading `node:path` would add a third to Deno's start.
import path from "path-browserify";

export const { basename, dirname, extname, isAbsolute, join, normalize, relative, resolve } = path;
