import { join } from "node:path";
import { expect } from "vitest";
import { NOTES_REQUEST } from "../../lib/handoff/notes/text.ts";
import { interactiveClient, launch, printClient } from "../support/client.ts";
import { eventually, freshMachine } from "../support/fresh.ts";
import { bash, scriptedModel, write } from "../support/model.ts";

/** Past the default threshold of 200,000 tokens, and short of the second one. */
export const FULL = 250_000;
export const HANDED_OFF = "Baton autopilot handed off at";
export const RESTORED = "# Handoff (history";
export const TASK = "Port the parser to Rust. Never touch the vendor folder.";

export const notes = (text, more) => ({ when: NOTES_REQUEST, text: `## Handoff notes\n\n${text}`, ...more });
/** A step of work. What it prints is not in its command, so that a test can tell a result from a call. */
export const step = (name, tokens, more) => ({ tools: [bash(`printf 'ran-%s' ${name}`)], tokens, ...more });
/** A step whose tool runs until the file `go` exists. */
export const slowStep = (tokens) => ({
  tools: [bash("touch ~/running; until [ -e ~/go ]; do sleep 0.05; done")],
  tokens,
});

/** A machine with autopilot installed, and a model. `script` may be a function of the machine. */
export async function flight(script, { runtime, scope = "user", config } = {}) {
  const machine = freshMachine({ runtime });
  await machine.installShared(scope, "--autopilot");
  if (config) machine.write(join(machine.home, ".claude/baton.json"), config);
  const model = scriptedModel(typeof script === "function" ? script(machine) : script);
  const isForNotes = ({ text }) => text.includes(NOTES_REQUEST);
  const scene = {
    machine,
    model,
    notesRequests: () => model.turns().filter(isForNotes),
    work: () => model.turns().filter((request) => !isForNotes(request)),
    /** What the model was given for its latest step of work. */
    context: () => scene.work().at(-1).text,
    toolResults: () =>
      scene
        .work()
        .at(-1)
        .body.messages.flatMap(({ content }) => content)
        .flatMap(({ type, content }) => (type === "tool_result" ? [content] : [])),
    /** The ids of the conversations that /clear ended. */
    cleared: () =>
      machine
        .files(join(machine.state, "sessions"))
        .filter((path) => path.endsWith(".json"))
        .map((path) => JSON.parse(machine.read(path)).value)
        .flatMap(({ id, ended }) => (ended === "clear" ? [id] : [])),
    notesAreAsked: () => eventually("a request for notes", () => scene.notesRequests().length > 0),
    toolIsRunning: () => eventually("the tool", () => Bun.file(join(machine.home, "running")).exists()),
    finishTool: () => machine.write(join(machine.home, "go"), ""),
    interactive: (options) => interactiveClient(machine, model, options),
    stream(options) {
      const client = printClient(machine, model, options);
      const finishes = (reply) =>
        eventually(`the result "${reply}"`, () => client.events().some(({ result }) => result === reply));
      const lines = () => client.events().flatMap(({ subtype, text }) => (subtype === "ui_log" ? [text] : []));
      return { ...client, finishes, lines };
    },
    /** Plain `claude -p`. Resolves to what it prints. */
    async print(prompt, flags = [], options = {}) {
      const args = ["-p", prompt, "--permission-mode", "acceptEdits", "--allowedTools", "Bash", ...flags];
      const { child } = launch(machine, model, args, options, { stdin: "ignore", stdout: "pipe", stderr: "inherit" });
      const output = await new Response(child.stdout).text();
      expect(await child.exited).toBe(0);
      return output.trim();
    },
  };
  return scene;
}

/** A task that fills three contexts and ends in a fourth. */
export const longTask = (machine) => [
  ...[1, 2, 3].map((round) => notes(`Decision number ${round}.`)),
  ...[1, 2, 3].flatMap((round) => [
    { tools: [write(join(machine.project, `part${round}.rs`))] },
    step(round, FULL, { text: `Finishing part ${round}.` }),
  ]),
  { text: "The port is done." },
];

export function expectLongTaskCarried({ cleared, context, notesRequests, toolResults }) {
  expect(cleared()).toHaveLength(3);
  for (const kept of [RESTORED, TASK, "Decision number 3.", "part1.rs", "part2.rs", "part3.rs"])
    expect(context()).toContain(kept);
  expect(notesRequests()).toHaveLength(3);
  for (const [index, { text }] of notesRequests().entries()) {
    expect(text).toContain(`Finishing part ${index + 1}.`);
    expect(text).toContain(`ran-${index + 1}`);
  }
  expect(notesRequests()[2].text).toContain("Decision number 2.");
  expect(context()).not.toContain("Decision number 2.");
  expect(toolResults()).toEqual([]);
  // Once as the prompt of this context, and never as a request of the user's.
  expect(context().match(/Carry on from where/g)).toHaveLength(1);
}

export function expectNothingCleared({ cleared, work }) {
  expect(cleared()).toEqual([]);
  expect(work().filter(({ text }) => text.includes(RESTORED))).toEqual([]);
}
