// Times one run of `claude -p` by the requests that a scripted model gets.
import { join } from "node:path";
import { clientEnvironment } from "../support/client.ts";
import { TOOLS } from "../support/machine.ts";
import { startModel } from "../support/model.ts";

/**
 * In milliseconds: from the launch to the first request, from each reply with a call to the next request, and from the
 * last reply to the exit. A reply's `delayMs` is how long the model thinks before it, which is not counted.
 */
export async function timeClient(machine, replies, { args, env }) {
  const [asked, answered] = [[], []];
  // The model reads `delayMs` as a request arrives, and `tools` as it answers.
  const timed = ({ delayMs = 0, tools = [], text }) => ({
    text,
    get delayMs() {
      asked.push(performance.now());
      return delayMs;
    },
    get tools() {
      answered.push(performance.now());
      return tools;
    },
  });
  const model = startModel([...replies, { text: "Done." }].map(timed));
  answered.push(performance.now());
  const options = { cwd: machine.project, env: { ...clientEnvironment(machine, model.url), ...env }, stdout: "ignore" };
  await Bun.spawn([join(TOOLS, "claude"), "-p", "Work", ...args], options).exited;
  asked.push(performance.now());
  model.stop();

  // A call that fails early would look fast.
  const hasFailed = JSON.stringify(model.turns().at(-1)?.body.messages ?? []).includes('"is_error":true');
  if (hasFailed || model.turns().length !== replies.length + 1)
    throw new Error(`The client did not do as the case expects:\n${model.last().slice(-500)}`);
  const [start, ...calls] = asked.map((time, n) => time - answered[n]);
  return { start, end: calls.pop(), calls, conversation: model.last() };
}
