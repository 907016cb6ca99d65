// Starts Baton's own hooks as the client would, with nothing of the user's state within their reach.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { FEATURES } from "../contract/install-record.ts";
import { join } from "../deps/path.ts";
import { plainCommand } from "../install/registration.ts";
import { tempDir } from "../system/standard-folders.ts";
import { asString, type JsonObject, parseObject } from "../text/json.ts";
import { clip } from "../text/shorten.ts";
import { oneLine } from "../text/wording.ts";
import { callsOf, isExecForm } from "./calls.ts";
import { type Entry, environmentOf } from "./entries.ts";
import { type Install, reinstall } from "./installs.ts";
import type { Setup } from "./setup.ts";

export interface Probe {
  event: string;
  /** The copy's folder. */
  copy: string;
  where: string;
  ms: number;
  problem?: string;
  fix?: string;
}

/** The other features would run the user's commands or notify. Their code is loaded all the same. */
const HARMLESS: string[] = ["handoff", "guard", "format"];
const TIMEOUT_MS = 20_000;
const WARM_MS = 25;

function samplePayload(event: string, scratch: string): JsonObject {
  const toolCall = (tool_name: string, tool_input: JsonObject) => ({ tool_name, tool_input, tool_use_id: "doctor" });
  const own: Record<string, JsonObject> = {
    SessionStart: { source: "startup" },
    UserPromptSubmit: { prompt: "Hello" },
    UserPromptExpansion: { command_name: "handoff", command_args: "", prompt: "/handoff" },
    PreToolUse: toolCall("Bash", { command: "echo hello" }),
    PostToolUse: toolCall("Write", { file_path: join(scratch, "sample.txt"), content: "" }),
    PreSkillShellCommand: {
      ...toolCall("Bash", { command: "echo hello" }),
      command_name: "doctor",
      invoked_by: "user",
    },
    PostToolBatch: { tool_calls: [] },
    Notification: { message: "Hello" },
  };
  const transcript_path = join(scratch, "transcript.jsonl");
  return { session_id: "doctor", transcript_path, cwd: scratch, hook_event_name: event, ...own[event] };
}

function problemIn(event: string, { status, stdout, stderr, error }: ReturnType<typeof spawnSync>): string | undefined {
  if (error) return error.message;
  if (status !== 0) return `it exited with ${status ?? "a signal"}: ${stderr}`;
  const output = String(stdout).trim();
  // What PreCompact prints is text for the summary.
  const answer = output && event !== "PreCompact" ? parseObject(output) : {};
  if (!answer) return `its output is not JSON: ${output}`;
  // Mistakes in the config have findings of their own.
  const lines = asString(answer.systemMessage).split("\n");
  return lines
    .find((line) => /^Baton(?: cannot start)?: /.test(line) && !/baton(?:\.local)?\.json|baton trust/.test(line))
    ?.replace(/^.*?: /, "");
}

function probe(entry: Entry, install: Install, setup: Setup): Probe {
  // A project's settings could change PATH, so they apply only to the project's own code.
  const isOwn = ({ level }: { level: string }) => install.level === "project" || !["project", "local"].includes(level);
  const script = callsOf(entry).calls[0]?.[0]?.value ?? "";
  const [program, args] = isExecForm(entry)
    ? [script, []]
    : ["/bin/sh", ["-c", plainCommand(asString(entry.hook.command))]];
  const start = () => {
    const scratch = mkdtempSync(join(tempDir(), "baton-doctor-"));
    const env = {
      ...environmentOf(setup.sources.filter(isOwn)),
      CLAUDE_PROJECT_DIR: setup.project,
      CLAUDE_PLUGIN_ROOT: entry.source.pluginRoot ?? "",
      CLAUDE_PID: "",
      BATON_PROBE: "1",
      XDG_STATE_HOME: scratch,
      TMPDIR: scratch,
      BATON_DISABLE: FEATURES.filter((feature) => !HARMLESS.includes(feature)).join(),
    };
    const input = JSON.stringify(samplePayload(entry.event, scratch));
    const began = performance.now();
    const result = spawnSync(program, args, {
      cwd: setup.project,
      env,
      input,
      timeout: TIMEOUT_MS,
      killSignal: "SIGKILL",
    });
    const ms = Math.round(performance.now() - began);
    rmSync(scratch, { recursive: true, force: true });
    return { ms, problem: problemIn(entry.event, result) };
  };
  let { ms, problem } = start();
  // A slow start may have been filling a cache, which says nothing of everyday cost.
  if (!problem && ms >= WARM_MS) ({ ms, problem } = start());
  const found = { event: entry.event, copy: install.folder, where: entry.where, ms };
  if (!problem) return found;
  const fix = problem.includes("found no working runtime")
    ? "Put a current bun, deno or node on the PATH of Claude Code."
    : reinstall(install);
  return { ...found, problem: clip(oneLine(problem), 300), fix };
}

export const probeHooks = (installs: Install[], setup: Setup): Probe[] =>
  installs.flatMap((install) => install.entries.map((entry) => probe(entry, install, setup)));
