import { messageOf } from "../system/errors.ts";
import { announceRun } from "../system/hook-run.ts";
import { returnToCallerDir, runtime } from "../system/runtime.ts";
import { print } from "../system/stdout.ts";
import { asObject, asString, parseObject } from "../text/json.ts";
import { type Answer, type CommonAnswer, combine, formatAnswer, showsMessage } from "./answers.ts";
import { isFromCopilot } from "./client.ts";
import type { EventName, HookEvent } from "./events.ts";
import { featureRunner, type RunFeature } from "./features.ts";
import { parseEvent } from "./schemas.ts";

// biome-ignore lint/suspicious/noConfusingVoidType: a handler that only acts returns nothing
type Reply<Name extends EventName> = Answer<Name> | undefined | void;
export type Handler<Name extends EventName> = (
  event: HookEvent<Name>,
  feature: RunFeature,
) => Reply<Name> | Promise<Reply<Name>>;

export interface HookOptions {
  /** Block the action when the payload is bad or the handler throws. The text says how to recover. */
  failClosed?: string;
  /** Loads what the handler imports late. If that is damaged the hook crashes, like any other that cannot start. */
  lateCode?: () => Promise<unknown>;
}

/** The exit code by which a hook blocks, with stderr as the reason. */
const BLOCK = 2;

/** The other features need Claude Code's transcript, or events that Copilot lacks. */
const guardOnly =
  (feature: RunFeature): RunFeature =>
  async (name, work) =>
    name === "guard" ? feature(name, work) : undefined;

const strictness = (answer: unknown): number => ["ask", "deny"].indexOf(asString(asObject(answer).permissionDecision));

/** Reads the event from stdin, gives it to `handler`, writes the answer, and ends the process. */
export function runHook<Name extends EventName>(
  name: Name,
  handler: NoInfer<Handler<Name>>,
  options: HookOptions = {},
): Promise<never> {
  return announceRun(answerEvent(name, handler, options));
}

async function answerEvent<Name extends EventName>(
  name: Name,
  handler: Handler<Name>,
  { failClosed, lateCode }: HookOptions,
): Promise<never> {
  const problems: string[] = [];
  let answer: Answer<Name> | undefined;
  let session = "";
  let blockReason = "";
  try {
    returnToCallerDir();
    const payload = parseObject(runtime.readStdin());
    const isCopilot = payload !== undefined && isFromCopilot(payload);
    for (const each of isCopilot ? (await import("./copilot.ts")).asClaudePayloads(payload) : [payload]) {
      const event = parseEvent(name, each);
      session = event.session_id;
      const feature = featureRunner(name, event, problems, Boolean(failClosed));
      const reply = (await handler(event, isCopilot ? guardOnly(feature) : feature)) ?? undefined;
      if (!answer || strictness(reply) > strictness(answer)) answer = reply;
    }
  } catch (error) {
    problems.push(`${name} hook: ${messageOf(error)}`);
    if (failClosed)
      blockReason = `Baton stopped this because it could not check it: ${messageOf(error)}. ${failClosed}`;
  }

  if (blockReason) await lateCode?.();

  let warning: string | undefined;
  if (problems.length > 0) {
    const { reportProblems } = await import("./problems.ts");
    const canShow = !blockReason && showsMessage(name);
    warning = reportProblems(problems, { event: name, session, canShow });
  }
  await runtime.settle();
  if (blockReason) {
    console.error(blockReason);
    return runtime.exit(BLOCK);
  }
  const output = formatAnswer(name, combine<CommonAnswer>({ systemMessage: warning }, answer));
  if (output) print(`${output}\n`);
  return runtime.exit(0);
}
