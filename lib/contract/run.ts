import { type Config, loadConfig } from "../config/load.ts";
import { type Feature, isEnabled } from "../config/sections/features.ts";
import { hasCode, messageOf } from "../system/errors.ts";
import { projectDir, stateDir } from "../system/places.ts";
import { returnToCallerDir, runtime } from "../system/runtime.ts";
import { parseObject } from "../text/json.ts";
import { type Answer, type CommonAnswer, combine, formatAnswer } from "./answers.ts";
import type { EventName, HookEvent } from "./events.ts";
import { parseEvent } from "./schemas.ts";

/** Reports a problem that the feature can carry on from. */
export type Warn = (problem: unknown) => void;

/** Runs one feature's part of an event, if it is on. Its failure is reported, and leaves the others running. */
export type RunFeature = <T>(
  name: Feature,
  work: (config: Config, warn: Warn) => T | Promise<T>,
) => Promise<T | undefined>;

// biome-ignore lint/suspicious/noConfusingVoidType: a handler that only acts returns nothing
type Reply<Name extends EventName> = Answer<Name> | undefined | void;
export type Handler<Name extends EventName> = (
  event: HookEvent<Name>,
  feature: RunFeature,
) => Reply<Name> | Promise<Reply<Name>>;

export interface HookOptions {
  /** Block the action when the payload is bad or the handler throws. The text says how to recover. */
  failClosed?: string;
}

/** The exit code by which a hook blocks, with stderr as the reason. */
const BLOCK = 2;

/** Every file of the state fails alike, and should be reported once. */
function describeProblem(problem: unknown): string {
  const message = messageOf(problem);
  const code = ["EACCES", "EPERM", "EROFS", "ENOSPC", "EDQUOT", "ENOTDIR", "EEXIST"].find((each) =>
    hasCode(problem, each),
  );
  // A failed write names no path.
  const isState = code && (message.includes(stateDir()) || !message.includes("/"));
  return isState ? `cannot write to ${stateDir()} (${code}). Make it writable, or set XDG_STATE_HOME.` : message;
}

function featureRunner(cwd: string, problems: string[], failClosed: boolean): RunFeature {
  let config: Config | undefined;
  return async (name, work) => {
    const warn: Warn = (problem) => void problems.push(`${name}: ${describeProblem(problem)}`);
    try {
      if (!config) {
        const loaded = await loadConfig(projectDir(cwd));
        config = loaded.config;
        problems.push(...loaded.problems);
      }
      return isEnabled(name, config.features) ? await work(config, warn) : undefined;
    } catch (error) {
      if (failClosed) throw error;
      warn(error);
      return undefined;
    }
  };
}

/** Reads the event from stdin, gives it to `handler`, writes the answer, and ends the process. */
export async function runHook<Name extends EventName>(
  name: Name,
  handler: Handler<Name>,
  { failClosed }: HookOptions = {},
): Promise<never> {
  const problems: string[] = [];
  let answer: Answer<Name> | undefined;
  let session = "";
  let blockReason = "";
  try {
    returnToCallerDir();
    const event = parseEvent(name, parseObject(runtime.readStdin()));
    session = event.session_id;
    answer = (await handler(event, featureRunner(event.cwd, problems, Boolean(failClosed)))) ?? undefined;
  } catch (error) {
    problems.push(`${name} hook: ${messageOf(error)}`);
    if (failClosed)
      blockReason = `Baton stopped this because it could not check it: ${messageOf(error)}. ${failClosed}`;
  }

  let warning: string | undefined;
  if (problems.length > 0) {
    const { reportProblems } = await import("./problems.ts");
    const canShow = !blockReason && name !== "SessionEnd" && name !== "PreCompact";
    warning = reportProblems(problems, { event: name, session, canShow });
  }
  if (blockReason) {
    console.error(blockReason);
    return runtime.exit(BLOCK);
  }
  const output = formatAnswer(name, combine<CommonAnswer>({ systemMessage: warning }, answer));
  if (output) console.log(output);
  return runtime.exit(0);
}
