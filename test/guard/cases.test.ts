import fc from "fast-check";
import { afterAll, describe, expect, inject, test } from "vitest";
import { RULES } from "../../lib/rules/index.ts";
import { quoted } from "../../lib/text/shell-word.ts";
import { Machine, RUNTIMES } from "../support/machine.ts";
import { casesIn, filledIn, furnish, ruleFor } from "./scene.ts";

const machines = Object.fromEntries(
  ["dirty", "clean"].map((state) => [state, furnish(new Machine({ git: false, ...inject("installed") }), state)]),
);
afterAll(() => Object.values(machines).forEach((machine) => void machine.remove()));
const { dirty } = machines;

test.each(["policy.jsonl", "independent.jsonl", "long-tail.jsonl", "families.jsonl", "spellings.txt"])(
  "every case of %s gets its label",
  async (file) => {
    const cases = casesIn(file);
    const wrong = [];
    for (const testCase of cases) {
      const rule = await ruleFor(machines[testCase.repo ?? "dirty"], testCase);
      if ((rule === "pass") !== (testCase.expect === "pass")) wrong.push({ ...testCase.input, rule });
    }
    expect(cases.length).toBeGreaterThanOrEqual(300);
    expect(wrong).toEqual([]);
  },
);

test.each(RUNTIMES)("a sample gets the same labels through the installed hook on %s", async (runtime) => {
  const machine = furnish(new Machine({ git: false, runtime, ...inject("installed") }));
  const sample = casesIn("policy.jsonl").filter(({ repo, cwd }, index) => repo !== "clean" && !cwd && index % 12 === 0);
  try {
    for (const { tool, input, expect: label } of sample) {
      const { code, stdout, answer } = await machine.hook("pre-tool-use", {
        tool_name: tool,
        tool_input: filledIn(machine, input),
      });
      expect(code).toBe(0);
      if (label === "pass") expect(stdout, JSON.stringify(input)).toBe("");
      else expect(answer.hookSpecificOutput?.permissionDecision, JSON.stringify(input)).toMatch(/^(?:deny|ask)$/);
    }
  } finally {
    machine.remove();
  }
});

describe("properties", () => {
  const seeded = (numRuns) => ({ seed: 4, numRuns });
  const commands = casesIn("spellings.txt").map(({ input }) => input.command);
  const stopped = fc.constantFrom(...Object.values(RULES).flatMap(({ stops }) => stops.slice(0, 1)));

  test("any text gets a verdict", async () => {
    const signs =
      "( ) { } [[ ]] $( ${ ` ' \" \\ ; && || | & < > << <<< \n $ * ? [ ] ~ / .. = # if then fi for do done \0 \uFDD0";
    const piece = fc.oneof(
      fc.constantFrom(...signs.split(" "), " "),
      fc.constantFrom(...commands.join(" ").split(" ")),
      fc.string(),
    );
    const soup = fc
      .array(fc.tuple(piece, fc.constantFrom("", " ", " ")), { maxLength: 14 })
      .map((parts) => parts.flat().join(""));
    const spliced = fc
      .tuple(fc.constantFrom(...commands), fc.nat(60), soup)
      .map(([command, at, text]) => command.slice(0, at) + text + command.slice(at + 2));
    const getsVerdict = async (text) => typeof (await ruleFor(dirty, text)) === "string";
    await fc.assert(
      fc.asyncProperty(fc.oneof(soup, spliced), getsVerdict),
      seeded(Number(process.env.GUARD_RUNS) || 1000),
    );
  });

  test("a stopped command stays stopped inside any wrappers", async () => {
    const prefixes = [
      "sudo -u root",
      "env A=1",
      "timeout 5",
      "nice -n 5",
      "nohup",
      "command",
      "busybox",
      "npx -y",
      "uv run",
    ];
    const wrapper = fc.constantFrom(
      ...prefixes.map((prefix) => (code) => `${prefix} sh -c ${quoted(code)}`),
      (code) => `watch -n 1 ${quoted(code)}`,
      (code) => `eval ${quoted(code)}`,
      (code) => `echo ${quoted(code)} | bash`,
      (code) => `bash <<'E${code.length}'\n${code}\nE${code.length}\n`,
      (code) => `( ${code}\n)`,
      (code) => `echo "$( ${code}\n)"`,
      (code) => `if true; then ${code}\nfi`,
      (code) => `for i in 1 2; do ${code}\ndone`,
      (code) => `f${code.length}() { ${code}\n}; f${code.length}`,
      (code) => `trap ${quoted(code)} EXIT`,
      (code) => `find . -maxdepth 0 -exec sh -c ${quoted(code)} \\;`,
      (code) => `echo a | xargs sh -c ${quoted(code)}`,
    );
    const staysStopped = async (command, wrappers) =>
      (await ruleFor(
        dirty,
        wrappers.reduce((code, wrap) => wrap(code), command),
      )) !== "pass";
    await fc.assert(
      fc.asyncProperty(stopped, fc.array(wrapper, { maxLength: 4 }), staysStopped),
      seeded(Number(process.env.GUARD_RUNS) || 300),
    );
  });

  test("any command passes as text", async () => {
    const asText = fc.constantFrom(
      (text) => `echo ${quoted(text)}`,
      (text) => `git commit -m ${quoted(text)}`,
      (text) => `grep -n -e ${quoted(text)} README.md`,
      (text) => `cat > notes.md <<'TEXT'\n${text}\nTEXT`,
      (text) => `gh pr create --body ${quoted(text)}`,
      (text) => `python3 -c ${quoted(`print(${JSON.stringify(text)})`)}`,
      (text) => `# ${text.replaceAll("\n", " ")}`,
    );
    const passes = async (command, quote) => (await ruleFor(dirty, quote(command))) === "pass";
    await fc.assert(fc.asyncProperty(fc.constantFrom(...commands), asText, passes), seeded(1500));
  });
});
