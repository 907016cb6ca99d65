// What git ignores after a line has changed its ignore files.

import { ignore } from "../../deps/ignore.ts";
import { dirname, join, relative } from "../../deps/path.ts";
import type { Repository } from "../../git/repository.ts";
import { unlessUnreadable } from "../../system/errors.ts";
import { readText } from "../../system/read-files.ts";
import { isInside } from "../../system/standard-folders.ts";

export class IgnoreFiles {
  readonly #repository: Repository;
  /** The text of those files that the line has changed. */
  readonly #changed = new Map<string, string>();
  readonly #compiled = new Map<string, ReturnType<typeof ignore>>();

  constructor(repository: Repository) {
    this.#repository = repository;
  }

  /** Those that have a say about a path, with the folder that their patterns start from, the weakest first. */
  above(path: string): { file: string; folder: string }[] {
    const { worktree, commonDir } = this.#repository;
    const files = [];
    for (
      let folder = dirname(path);
      isInside(worktree, folder) && folder !== dirname(folder);
      folder = dirname(folder)
    ) {
      files.unshift({ file: join(folder, ".gitignore"), folder });
    }
    return [{ file: join(commonDir, "info/exclude"), folder: worktree }, ...files];
  }

  textOf(file: string): string {
    return this.#changed.get(file) ?? unlessUnreadable(() => readText(file)) ?? "";
  }

  change(file: string, text: string): void {
    this.#changed.set(file, text);
    this.#compiled.delete(file);
  }

  ignores(path: string, isFolder = false): boolean {
    return this.above(path).reduce((isIgnored, { file, folder }) => {
      const patterns = this.#compiled.get(file) ?? ignore({ allowRelativePaths: true }).add(this.textOf(file));
      this.#compiled.set(file, patterns);
      const { ignored, unignored } = patterns.test(relative(folder, path) + (isFolder ? "/" : ""));
      return ignored || (isIgnored && !unignored);
    }, false);
  }
}
