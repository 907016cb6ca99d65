// The effects of each of the client's tools.

import type { Effect, FileAction, Situation } from "../commands/effects.ts";
import { ANY, DEEP, wildcards, withoutMarks } from "../commands/marks.ts";
import { join, resolve } from "../deps/path.ts";
import { homeDir } from "../system/places.ts";
import { asString, type JsonObject } from "../text/json.ts";

function field(input: JsonObject, name: string): string {
  const value = input[name];
  if (typeof value !== "string") throw new Error(`the call has no valid "${name}"`);
  return withoutMarks(value);
}

/** The Grep tool takes several globs in one string, and braces in each. */
function globsOf(text: string): string[] {
  return (text.slice(0, 1000).match(/(?:\{[^{}]*\}|[^\s,])+/g) ?? []).flatMap((glob) => {
    const [, start, choices, end] = /^(.*?)\{([^{}]*)\}(.*)$/.exec(glob) ?? [];
    return glob.startsWith("!") ? [] : (choices?.split(",").map((choice) => `${start}${choice}${end}`) ?? glob);
  });
}

export async function effectsOfTool(tool: string, input: JsonObject, { cwd }: Situation): Promise<Effect[]> {
  const absolute = (path: string) => resolve(cwd, path.replace(/^~(?=\/|$)/, homeDir));
  const on = (name: string, kind: FileAction) => [{ kind, path: absolute(field(input, name)) }];
  switch (tool) {
    case "Bash":
    case "Monitor": {
      if (tool === "Monitor" && input.command === undefined) return [];
      const { effectsOf } = await import("../commands/line.ts");
      return effectsOf(field(input, "command"), cwd);
    }
    case "Read":
      return on("file_path", "read");
    case "Write":
      return on("file_path", "overwrite");
    case "Edit":
    case "MultiEdit":
      return on("file_path", "edit");
    case "NotebookEdit":
      return on("notebook_path", "edit");
    case "Grep": {
      // The other modes give only names and counts.
      if (input.output_mode === "files_with_matches" || input.output_mode === "count") return [];
      const folder = absolute(withoutMarks(asString(input.path)));
      const globs = globsOf(withoutMarks(asString(input.glob))).map((glob) => join(folder, DEEP, wildcards(glob, ANY)));
      return [folder, ...globs].map((path) => ({ kind: "read", path }));
    }
    default:
      return [];
  }
}
