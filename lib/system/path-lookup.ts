import { isAbsolute, join } from "../deps/path.ts";
import { fileInfo } from "./read-files.ts";

export function isProgram(path: string): boolean {
  const info = fileInfo(path);
  return Boolean(info?.isFile && info.isExecutable);
}

/** As a shell would find it, but never through a relative folder, which a project could fill. */
export function findProgram(name: string, searchPath = ""): string | undefined {
  const places = name.includes("/")
    ? [name]
    : searchPath
        .split(":")
        .filter(isAbsolute)
        .map((dir) => join(dir, name));
  return places.find(isProgram);
}
