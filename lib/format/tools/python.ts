// What the settings of Ruff and Black say about a file, where a run on stdin would miss it.
import { asObject, asString } from "../../text/json.ts";
import type { EditedFile } from "../edited-file.ts";
import { showsAny, valueIn } from "../evidence.ts";
import { type Folder, textIn } from "../folders.ts";

export function usesAnotherPythonStyle(_file: EditedFile, folder: Folder): Promise<boolean> {
  return showsAny(folder, [".style.yapf", "pyproject.toml#tool.yapf", "pyproject.toml#tool.autopep8"]);
}

/** The formatter would write double quotes, which this lint rule then rejects. */
export function ruffLintWantsOtherQuotes(_file: EditedFile, folder: Folder): boolean {
  const configs = ["pyproject.toml", "ruff.toml", ".ruff.toml"].map((name) => textIn(folder, name));
  return configs.some((text) => /inline-quotes *= *["']single/.test(text) && !text.includes("quote-style"));
}

const BLACK_DEFAULT_EXCLUDE =
  "/(\\.(direnv|eggs|git|hg|ipynb_checkpoints|mypy_cache|nox|pytest_cache|ruff_cache|svn|tox|venv|vscode)" +
  "|__pypackages__|_build|buck-out|build|dist|venv)/";

/** Black applies only `force-exclude` to a named file, so its other exclusions are passed as that. */
export async function blackExclusions({ folders }: EditedFile): Promise<string[]> {
  for (const folder of folders) {
    const black = await valueIn(folder, "pyproject.toml#tool.black");
    // Black matches paths from the nearest folder that has either.
    if (!black && !folder.names.has(".git")) continue;
    const patterns = Object.entries({ exclude: BLACK_DEFAULT_EXCLUDE, ...asObject(black) })
      .filter(([key, pattern]) => /^(?:extend[-_]|force[-_])?exclude$/.test(key) && asString(pattern).trim())
      .map(([, pattern]) => asString(pattern));
    // Black reads a pattern of several lines in verbose mode, so each one states its own mode.
    const groups = patterns.map((pattern) =>
      /\n|^\(\?x\)/.test(pattern) ? `(?x:${pattern.replace("(?x)", "")}\n)` : `(?-x:${pattern})`,
    );
    return groups.length > 0 ? [`--force-exclude=${groups.join("|")}`] : [];
  }
  return [];
}
