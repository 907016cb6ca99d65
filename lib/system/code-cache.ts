// Where a copy's code cache lies. lib/launch.sh works out the same name.
import { join } from "../deps/path.ts";
import { realFolder } from "./read-files.ts";
import { cacheDir } from "./standard-folders.ts";

const LONGEST_NAME = 200;

export function codeCacheOf(copy: string): string {
  let name = "";
  for (const part of realFolder(copy).split("/").slice(1).reverse()) {
    if (name.length + part.length < LONGEST_NAME) name = `%${part}${name}`;
  }
  return join(cacheDir(), "code", name);
}
