import { spawnSync } from "node:child_process";
import { findId, namedFile, openHandoff } from "../handoff/catalog.ts";
import { handoffPath, readHandoff } from "../handoff/store/handoff-files.ts";
import { exists } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { parse } from "./command.ts";

export const help = `Usage: baton edit [ID | FILE]

Opens a handoff in $VISUAL or $EDITOR: the latest here, or the one with that id prefix.
What you add, change or remove stays that way through later saves, and the handoff is never pruned.`;

export async function run(args: string[]): Promise<void> {
  const [name] = parse(args, {}, 1).positionals;
  const cwd = runtime.cwd();
  const path = namedFile(name, cwd) ?? handoffPath(await findId(name, cwd));
  await openHandoff(name, cwd).catch((error) => {
    // A damaged file is opened all the same, to be mended.
    if (!exists(path)) throw error;
  });
  const editor = runtime.env("VISUAL") || runtime.env("EDITOR") || "vi";
  // As in git, the editor is a shell command. The path is passed as an argument, never as part of it.
  const { status } = spawnSync("/bin/sh", ["-c", `${editor} "$1"`, "sh", path], { stdio: "inherit" });
  if (status !== 0) throw new Error(`The editor (${editor}) failed. The handoff is ${path}`);
  readHandoff(path);
}
