import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { composeSections } from "../../lib/handoff/compose/sections.ts";
import { catchUp, noCheckpoint } from "../../lib/handoff/progress/checkpoint.ts";
import { readRuns } from "../../lib/handoff/shell/read-runs.ts";
import { LINE_LIMIT, readLines } from "../../lib/transcript/lines.ts";
import { Transcript } from "../support/transcript.ts";

let files = 0;
const scratch = () => join(process.env.HOME, `${files++}.jsonl`);
async function sections(checkpoint) {
  await readRuns(checkpoint, "/p");
  return (await composeSections({ checkpoint, worktree: "/p", harmful: { keys: [], doubtfulKeys: [] } })).sections;
}

const STEPS = [
  (t, n) => t.user(`Request number ${n} ✓`),
  (t, n) => t.reply(`Reply ${n} with token=abc${n}def1234567 😀 ${"long ".repeat(n * 20)}?`),
  (t, n) => t.edit(`file${n}.ts`, { originalFile: "x".repeat(3000) }),
  (t, n) => t.fail(`make test${n % 3}`, `error: case ${n}`),
  (t, n) => t.call("Bash", { command: `make test${n % 3}` }),
  (t, n) => t.call("Read", { file_path: `/p/${n}` }, "y".repeat(4000)),
  (t, n) => t.todos({ [`Todo ${n}`]: "pending" }),
  (t, n) => t.refuse("Bash", { command: "x" }, n % 2 ? `Correction ${n}` : ""),
  (t, n) => t.queue("enqueue", `Queued ${n}`),
  (t, n) => t.queue(n % 2 ? "remove" : "dequeue"),
  (t, n) => t.reply(`## Handoff notes\nNotes ${n}`),
  (t) => t.start("Bash", { command: "never answered" }),
  (t) => t.raw("{damaged\n"),
  (t, n) => t.rewound(() => t.user(`WRONG ${n}`).edit("WRONG.ts").reply("WRONG")).user(`Right ${n}`),
];

test("reading in any number of steps equals reading at once", async () => {
  const steps = fc.array(fc.tuple(fc.constantFrom(...STEPS), fc.nat(6)), { minLength: 1, maxLength: 40, size: "max" });
  const cuts = fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { maxLength: 12 });
  const property = fc.asyncProperty(steps, cuts, async (chosen, shares) => {
    const whole = new Transcript(scratch(), "/p").user("The first request of all").reply("Yes.");
    for (const [step, n] of chosen) step(whole, n);
    const atOnce = noCheckpoint();
    catchUp(atOnce, whole.path);

    const [bytes, growing] = [readFileSync(whole.path), scratch()];
    let [stepwise, written] = [noCheckpoint(), 0];
    for (const share of [...shares, 1].sort((a, b) => a - b)) {
      appendFileSync(growing, bytes.subarray(written, Math.floor(share * bytes.length)));
      written = Math.floor(share * bytes.length);
      catchUp(stepwise, growing);
      await readRuns(stepwise, "/p");
      stepwise = JSON.parse(JSON.stringify(stepwise));
    }
    expect(await sections(stepwise)).toEqual(await sections(atOnce));
    expect(JSON.stringify(await sections(atOnce))).toContain("The first request of all");
    expect(JSON.stringify(stepwise)).not.toMatch(/WRONG|def1234567/);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("lines longer than the buffer come whole, and one past the limit is passed over", () => {
  const path = scratch();
  const lengths = [3, 3_000_000, 0, LINE_LIMIT + 5, 7];
  const text = `${lengths.map((length) => "a".repeat(length)).join("\n")}\nend`;
  writeFileSync(path, text);
  const seen = [];
  const next = readLines(path, 0, text.length, (bytes, offset, isWhole) => seen.push([bytes.length, offset, isWhole]));
  expect(seen).toEqual([
    [3, 0, true],
    [3_000_000, 4, true],
    [0, 3_000_005, true],
    [7, text.length - 11, true],
    [3, text.length - 3, false],
  ]);
  expect(next).toBe(text.length - 3);
});

test("bytes before the checkpoint are not read again", () => {
  const transcript = new Transcript(scratch(), "/p").user("Request AAAA comes first").reply("x".repeat(1000));
  const checkpoint = noCheckpoint();
  catchUp(checkpoint, transcript.path);
  writeFileSync(transcript.path, readFileSync(transcript.path, "utf8").replace("AAAA", "BBBB"));
  catchUp(checkpoint, transcript.user("And a second").path);
  expect(checkpoint.progress.requests.map(({ text }) => text)).toEqual(["Request AAAA comes first", "And a second"]);
});

test("records with fields of any type never throw", async () => {
  const anything = fc.jsonValue({ maxDepth: 2 });
  const or = (...values) => fc.oneof(fc.constantFrom(...values), anything);
  const input = fc.dictionary(
    fc.constantFrom("command", "file_path", "todos", "taskId", "plan", "questions", "subject"),
    anything,
  );
  const name = or(
    "Bash",
    "Edit",
    "TodoWrite",
    "TaskCreate",
    "TaskUpdate",
    "AskUserQuestion",
    "ExitPlanMode",
    "Agent",
    "constructor",
  );
  const block = fc.record({
    type: or("text", "tool_use", "tool_result"),
    id: or("a"),
    tool_use_id: or("a"),
    name,
    input,
    text: anything,
    content: anything,
    is_error: or(true, false),
  });
  const record = fc.record({
    type: or("user", "assistant", "system", "attachment", "queue-operation", "last-prompt"),
    message: fc.oneof(fc.record({ content: fc.array(block) }), anything),
    parentUuid: anything,
    toolUseResult: anything,
    attachment: anything,
    timestamp: anything,
    cwd: anything,
  });
  const property = fc.asyncProperty(fc.array(record, { maxLength: 20 }), async (records) => {
    const transcript = new Transcript(scratch(), "/p");
    for (const each of records) transcript.raw(each);
    const checkpoint = noCheckpoint();
    catchUp(checkpoint, transcript.user("A real request at the end").path);
    expect(JSON.stringify(await sections(checkpoint))).toContain("A real request at the end");
  });
  await fc.assert(property, { seed: 2, numRuns: 300 });
});
