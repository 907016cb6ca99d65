import type { Config } from "../config/load.ts";
import { extname } from "../deps/path.ts";
import { chooseFormatter } from "./choose.ts";
import { editedFile } from "./edited-file.ts";
import { FORMATTERS } from "./formatters.ts";
import { MAY_BE_SHELL } from "./shellcheck.ts";

/** Asked before an edit. False only where it is sure that no formatter and no linter will want the file. */
export async function mayHaveTool(path: string, cwd: string, { formatters }: Config["format"]): Promise<boolean> {
  if (MAY_BE_SHELL.includes(extname(path).toLowerCase()) || Object.keys(formatters).length > 0) return true;
  try {
    const file = editedFile(path, cwd);
    return !file || (await chooseFormatter(file, FORMATTERS)) !== undefined;
  } catch {
    // The edit may mend a broken config. If not, the fault is reported after it.
    return true;
  }
}
