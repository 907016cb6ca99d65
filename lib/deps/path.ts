export { basename, dirname, extname, isAbsolute, join, normalize, relative, resolve } from "node:path";
