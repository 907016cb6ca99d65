// What the settings of RuboCop say about a file, where a run on stdin would miss it.
import { dirname, join, resolve } from "../../deps/path.ts";
import { readText } from "../../system/read-files.ts";
import { runtime } from "../../system/runtime.ts";
import type { EditedFile } from "../edited-file.ts";
import { type Folder, holds } from "../folders.ts";

export const RUBOCOP_CONFIGS = [".rubocop.yml", ".config/.rubocop.yml", ".config/rubocop/config.yml"];

/** RuboCop looks in `.config` only beside a Gemfile, and would otherwise apply its default style. */
export function rubocopConfig(_file: EditedFile, folder: Folder): string[] {
  const config = RUBOCOP_CONFIGS.find((name) => holds(folder, name));
  return config?.includes("/") ? ["--config", config] : [];
}

/** The key's value, which runs up to the next key. */
const INHERIT_FROM = /^["']?inherit_from["']? *:(.*(?:[\r\n]+[ \t#<-].*)*)/m;

/** RuboCop fetches a config that is inherited from an address, at any depth, and stores it in the work tree. */
export function rubocopWouldDownload({ folders }: EditedFile): boolean {
  const configs = new Set(
    folders.flatMap((folder) =>
      RUBOCOP_CONFIGS.filter((name) => holds(folder, name)).map((name) => join(folder.path, name)),
    ),
  );
  for (const config of configs) {
    const text = runtime.stat(config)?.isFile ? readText(config) : undefined;
    const parents = (INHERIT_FROM.exec(text ?? "")?.[1] ?? "").replace(/\s#.*/g, "");
    if (/https?:\/\//.test(parents)) return true;
    for (const parent of parents.match(/[^\s"',[\]]{2,}/g) ?? []) configs.add(resolve(dirname(config), parent));
  }
  return false;
}
