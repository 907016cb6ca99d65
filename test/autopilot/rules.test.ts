import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { judge, newContext, newPilot } from "../../lib/autopilot/mod/pilot.ts";
import { asksSomething } from "../../lib/autopilot/mod/question.ts";
import { notesPrompt } from "../../lib/autopilot/mod/texts.ts";
import { quoted } from "../../lib/text/shell-word.ts";
import { freshMachine } from "../support/fresh.ts";

test.each([
  "Should I use nom or pest?",
  "**Which one?**\n\n1. nom\n2. pest",
  'Did you mean "main"? I went with it.',
  "Do you want `--force`?",
  "Two options remain. Let me know which you prefer.",
  "Please confirm that the table can go.",
  "I can add tests too if you'd like.",
  "¿Sigo con el lexer?",
  "続けますか？",
])("%j asks the user something", (reply) => expect(asksSomething(reply)).toBe(true));

test.each([
  "",
  "The parser is ported, and all 40 tests pass.",
  "It now reads `input?` as optional.",
  "```rust\nlet value = parse(text)?;\n```\nDone.",
  "See https://example.invalid/search?q=nom and user?.name.",
])("%j asks nothing", (reply) => expect(asksSomething(reply)).toBe(false));

const LIMITS = { thresholds: [200, 330], maxHandoffs: 2 };

test("a threshold that was given up counts again after a compaction", () => {
  const pilot = newPilot();
  pilot.context.givenUp = 1;
  expect([250, 330, 20, 200].map((tokens) => judge(pilot, tokens, LIMITS))).toEqual([false, true, false, true]);
});

test("only a context that autopilot started can start too full, and compaction ends that pause", () => {
  expect(judge(newPilot(), 250, LIMITS)).toBe(true);
  const pilot = { ...newPilot(), context: newContext(true) };
  const verdicts = [250, 340, 20, 250].map((tokens) => judge(pilot, tokens, LIMITS));
  expect(verdicts).toEqual([expect.stringMatching(/^Paused/), false, false, true]);
});

test("the latest calls are quoted at a bounded length, a line each, with both ends of a result", () => {
  const call = { tool: "Bash", input: { command: "x".repeat(1e6) }, text: `start\n${"😀".repeat(1e6)}\nend` };
  const prompt = notesPrompt("Write notes.", [call, call, call]);
  expect(prompt.length).toBeLessThan(26_000);
  expect(prompt.isWellFormed()).toBe(true);
  for (const line of prompt.split("\n").slice(-3)) expect(JSON.parse(line).result).toMatch(/^start.*end$/s);
});

test.each(["it's", "$(echo a) `echo b` $HOME", 'a "b"\nc', "* ș \\"])("the way back to %j is text", (name) => {
  const folder = join(freshMachine({ git: false }).project, name);
  mkdirSync(folder);
  expect(execFileSync("sh", ["-c", `cd ${quoted(folder)} && pwd`], { encoding: "utf8" })).toBe(`${folder}\n`);
});
