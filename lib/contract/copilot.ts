// GitHub Copilot CLI runs a project's hooks by itself. Its tools have Claude's names, but inputs of their own.
import { resolve } from "../deps/path.ts";
import { asObject, asString, type JsonObject } from "../text/json.ts";
import { quotedIfNeeded } from "../text/shell-word.ts";

type Call = { tool_name: string; tool_input: JsonObject };

const PATCH_HEADING = /^[ \t]*\*\*\* (Add File|Update File|Delete File|Move to): *(.+?)[ \t\r]*$/m;

/** Some models edit through one patch for many files, which arrives as an Edit whose input is text. */
function callsOfPatch(patch: string, cwd: string): Call[] {
  const parts = patch.split(PATCH_HEADING).slice(1);
  const calls: Call[] = [];
  for (let at = 0; at < parts.length; at += 3) {
    const [action, path = "", body = ""] = parts.slice(at, at + 3);
    const file_path = resolve(cwd, path);
    const without = (sign: string) =>
      body
        .split("\n")
        .flatMap((line) => (/^[-+ ]/.test(line) && line[0] !== sign ? line.slice(1) : []))
        .join("\n");
    if (action === "Delete File")
      calls.push({ tool_name: "Bash", tool_input: { command: `rm ${quotedIfNeeded(file_path)}` } });
    else if (action === "Update File")
      calls.push({ tool_name: "Edit", tool_input: { file_path, old_string: without("+"), new_string: without("-") } });
    else calls.push({ tool_name: "Write", tool_input: { file_path, content: without("-") } });
  }
  return calls;
}

function callsOf(tool_name: string, typed: unknown, cwd: string): Call[] {
  const input = asObject(typed);
  const patch = typeof typed === "string" ? typed : (input.input ?? input.patch);
  if (tool_name === "Edit" && typeof patch === "string") return callsOfPatch(patch, cwd);
  if (tool_name === "Grep") {
    const paths = [input.paths ?? []].flat();
    return (paths.length > 0 ? paths : [input.path]).map((path) => ({
      tool_name,
      tool_input: { output_mode: "files_with_matches", ...input, path },
    }));
  }
  if (!["Read", "Write", "Edit"].includes(tool_name)) return [{ tool_name, tool_input: input }];
  const { path: file_path, file_text: content, old_str: old_string, new_str: new_string } = input;
  return [{ tool_name, tool_input: { file_path, content, old_string, new_string, ...input } }];
}

/** The payloads that Claude Code would have sent for the same work. */
export function asClaudePayloads(payload: JsonObject): JsonObject[] {
  if (typeof payload.tool_name !== "string") return [payload];
  return callsOf(payload.tool_name, payload.tool_input, asString(payload.cwd)).map((call) => ({ ...payload, ...call }));
}
