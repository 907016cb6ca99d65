// What the settings of rustfmt say about a file, where a run on stdin would miss it.
import { relative, resolve } from "../../deps/path.ts";
import { readText } from "../../system/read-files.ts";
import { asObject, asString } from "../../text/json.ts";
import type { EditedFile } from "../edited-file.ts";
import { valueIn } from "../evidence.ts";
import { type Folder, nearestWith, textIn } from "../folders.ts";
import { matchesPatterns } from "../ignored.ts";

async function workspaceEdition(folders: Folder[]): Promise<unknown> {
  for (const folder of folders) {
    const edition = await valueIn(folder, "Cargo.toml#workspace.package.edition");
    if (edition) return edition;
  }
  return undefined;
}

/** As `cargo fmt` would pass it. Without it, rustfmt assumes 2015 and rejects `async`. */
export async function rustEdition({ folders }: EditedFile): Promise<string[]> {
  const crate = nearestWith(folders, "Cargo.toml");
  if (!crate) return [];
  const { edition, workspace } = asObject(await valueIn(crate, "Cargo.toml#package"));
  const roots = workspace ? [{ path: resolve(crate.path, asString(workspace)), names: crate.names }] : folders;
  const chosen = asString(asObject(edition).workspace ? await workspaceEdition(roots) : edition);
  return chosen ? ["--edition", chosen] : [];
}

/** rustfmt's default is to keep a file's line ends, yet it turns CRLF into LF. */
export function rustLineEnds(file: EditedFile): string[] {
  const configs = file.folders.flatMap((folder) => [textIn(folder, "rustfmt.toml"), textIn(folder, ".rustfmt.toml")]);
  const isChosen = configs.some((text) => /^[ \t]*newline_style *= *["'](?!auto)/im.test(text));
  return !isChosen && /^[^\n]*\r\n/.test(readText(file.path) ?? "") ? ["--config", "newline_style=Windows"] : [];
}

const RUST_GENERATED_LINES = 5;

/** On stdin, rustfmt has no path to hold against its `ignore` list, and it disregards `@generated`. */
export async function rustfmtIgnores(file: EditedFile): Promise<boolean> {
  const folder = nearestWith(file.folders, "rustfmt.toml", ".rustfmt.toml");
  if (!folder) return false;
  const config = folder.names.has(".rustfmt.toml") ? ".rustfmt.toml" : "rustfmt.toml";
  if ((await valueIn(folder, `${config}#format_generated_files`)) === false) {
    const limit = Number(
      (await valueIn(folder, `${config}#generated_marker_line_search_limit`)) ?? RUST_GENERATED_LINES,
    );
    if ((readText(file.path) ?? "").split("\n", limit).some((line) => line.includes("@generated"))) return true;
  }
  const patterns = await valueIn(folder, `${config}#ignore`);
  return Array.isArray(patterns) && matchesPatterns(patterns.join("\n"), relative(folder.path, file.path));
}
