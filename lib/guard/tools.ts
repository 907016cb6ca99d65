// The effects of each of the client's tools.
import type { Effect, FileAction, Filter, Sweep } from "../commands/effects.ts";
import { withoutMarks } from "../commands/marks.ts";
import { ripgrepGlobs } from "../commands/sweeps.ts";
import { resolve } from "../deps/path.ts";
import { homeDir } from "../system/standard-folders.ts";
import { asString, type JsonObject } from "../text/json.ts";

function field(input: JsonObject, name: string): string {
  const value = input[name];
  if (typeof value !== "string") throw new Error(`the call has no valid "${name}"`);
  return withoutMarks(value);
}

export const absolute = (path: string, cwd: string): string =>
  resolve(cwd, withoutMarks(path).replace(/^~(?=\/|$)/, homeDir));

/** The tool is ripgrep, told to look at hidden files too. It takes several globs in one string. */
function search(input: JsonObject, cwd: string): Effect[] {
  // The other modes, and so the default, give only names and counts.
  if (input.output_mode !== "content") return [];
  const globs =
    withoutMarks(asString(input.glob))
      .slice(0, 1000)
      .match(/(?:\{[^{}]*\}|[^\s,])+/g) ?? [];
  const types = [asString(input.type)].filter(Boolean);
  const sweep: Sweep = { hidden: true, files: "unignored", ...ripgrepGlobs(globs, types) };
  const filter: Filter = {
    patterns: [input.multiline ? "" : asString(input.pattern)],
    syntax: "extended",
    ignoresCase: Boolean(input["-i"]),
    onlyMatching: Boolean(input["-o"]),
    context: Math.max(...["-A", "-B", "-C", "context"].map((name) => Number(input[name]) || 0)),
  };
  return [
    { kind: "print", origin: { kind: "file", path: absolute(asString(input.path), cwd), sweep, filters: [filter] } },
  ];
}

export async function effectsOfTool(tool: string, input: JsonObject, cwd: string): Promise<Effect[]> {
  const on = (name: string, kind: FileAction) => [{ kind, path: absolute(field(input, name), cwd) }];
  switch (tool) {
    case "Bash":
    case "Monitor": {
      if (tool === "Monitor" && input.command === undefined) return [];
      const { effectsOf } = await import("../commands/line.ts");
      return effectsOf(field(input, "command"), cwd);
    }
    case "Read":
      return [{ kind: "print", origin: { kind: "file", path: absolute(field(input, "file_path"), cwd) } }];
    case "Write":
      return on("file_path", "overwrite");
    case "Edit":
    case "MultiEdit":
      return on("file_path", "edit");
    case "NotebookEdit":
      return on("notebook_path", "edit");
    case "Grep":
      return search(input, cwd);
    default:
      return [];
  }
}
