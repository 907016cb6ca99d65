// Changes that git calls uncommitted, but whose loss is none.
import { appendFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { objectionsTo, prepare, ruleFor } from "./scene.ts";

function conversation() {
  const machine = freshMachine({ git: false });
  const transcript = prepare(machine, "printf 'const port = 80;\\nstart(port);\\n' > a.js; save");
  const record = (fields) => appendFileSync(transcript, `${JSON.stringify({ cwd: machine.project, ...fields })}\n`);
  return {
    ran: (command) => record({ type: "assistant", message: { content: [{ name: "Bash", input: { command } }] } }),
    edited: (...lines) =>
      record({
        type: "user",
        toolUseResult: { filePath: join(machine.project, "a.js"), structuredPatch: [{ lines }] },
      }),
    ruleWith(text, command = "git checkout -- a.js") {
      machine.write("a.js", text);
      return ruleFor(machine, command, { transcript });
    },
  };
}

test("Claude may take back what its own commands changed in a file that it names", async () => {
  const { ran, ruleWith } = conversation();
  const changed = "const port = 8080;\nstart(port);\n// tmp\n";
  ran("grep 8080 a.js; echo '// tmp' >> other/a.js");
  expect(await ruleWith(changed)).toBe("git.discard-changes");
  ran("sed -i s/80/8080/ a.js && echo '// tmp' >> a.js");
  expect(await ruleWith(changed)).toBe("pass");
  expect(await ruleWith(changed, "git show HEAD:a.js > a.js")).toBe("pass");
  expect(await ruleWith(changed, "git checkout -- .")).toBe("git.discard-changes");
  expect(await ruleWith(`${changed}mine();\n`)).toBe("git.discard-changes");
  expect(await ruleWith("const port = 8080;\n")).toBe("git.discard-changes");
});

test("Claude may take back its own Edit, also after formatting, but not one of the user's lines", async () => {
  const { edited, ruleWith } = conversation();
  edited(" const port = 80;", "-start(port);", "+start(port,'debug')");
  expect(await ruleWith('const port = 80;\nstart(port, "debug");\n', "git restore a.js")).toBe("pass");
  edited("-mine(1);", "+mine(2);");
  expect(await ruleWith('const port = 80;\nstart(port, "debug");\nmine(2);\n')).toBe("git.discard-changes");
});

test.each([
  ["a number that is part of Claude's", "const port = 8;\nstart(port, 88);\n"],
  ["an indentation", "  const port = 80;\nstart(port, 88);\n"],
  ["a second line like Claude's", "const port = 80;\nstart(port, 88);\nstart(port, 88);\n"],
])("the user's change of %s is not Claude's edit", async (_name, text) => {
  const { edited, ruleWith } = conversation();
  edited("-start(port);", "+start(port, 88);");
  expect(await ruleWith("const port = 80;\nstart(port, 88);\n")).toBe("pass");
  expect(await ruleWith(text)).toBe("git.discard-changes");
});

const STASH_CONFLICT = "put f base; save; put f mine; git stash -q; put f upstream; save; git stash pop -q || true";

test.each([
  ["the stash still has it", STASH_CONFLICT, "git reset --hard", "pass"],
  ["the line drops the stash", STASH_CONFLICT, "git stash drop && git reset --hard", "git.discard-changes"],
  ["the stash is gone", `${STASH_CONFLICT}; git stash drop -q`, "git checkout --ours f", "git.discard-changes"],
  [
    "it was only staged",
    "put f base; save; put f old; git stash -q; put f mine; git add f; git stash pop -q || true",
    "git reset --hard",
    "git.discard-changes",
  ],
  [
    "a checkout carried it along",
    "put f base; save; git switch -qc x; put f x; save; git switch -q main; put f mine; git checkout -qm x; git checkout -q --theirs f",
    "git reset --hard",
    "git.discard-changes",
  ],
])("the user's side of a conflict, when %s", async (_name, setUp, command, rule) => {
  const machine = freshMachine({ git: false });
  prepare(machine, setUp);
  expect(await ruleFor(machine, command)).toBe(rule);
});

test("a stash that repeats a line is not applied until the file repeats it too", async () => {
  const machine = freshMachine({ git: false });
  prepare(machine, "put f check; save; printf 'check\\nnew\\n' >> f; git stash -q; echo new >> f");
  expect(await ruleFor(machine, "git stash drop")).not.toBe("pass");
  appendFileSync(join(machine.project, "f"), "check\n");
  expect(await ruleFor(machine, "git stash drop")).toBe("pass");
});

test("an objection names only the stash that is dropped, and advises no stash during a merge", async () => {
  const machine = freshMachine({ git: false });
  prepare(
    machine,
    `put a base; save; put a 1; git stash -qm keep; put a 2; git stash -qm experiment
     git switch -qc feat; put a theirs; save; git switch -q main; put a ours; save; git merge -q feat || put a mine`,
  );
  const first = async (command) => (await objectionsTo(machine, command))[0];
  expect((await first("git stash drop")).what).toBe("a stash would be lost: stash@{0}: On main: experiment");
  expect((await first("git checkout --theirs a")).instead).toMatch(/^No stash can be made/);
});

test.each([
  ["lfs", "git-lfs", 'cksum < "${2#--file=}"'],
  ["git-crypt", "git-crypt", "cksum"],
])("a file of %s that was only touched is unchanged", async (filter, program, script) => {
  const machine = freshMachine({ git: false });
  // Stands in for the real program.
  machine.write(join(machine.bin, program), `#!/bin/sh\n${script}\n`);
  prepare(
    machine,
    `git config filter.${filter}.clean cksum; put .gitattributes '*.bin filter=${filter}'; put a.bin; save`,
  );
  const verdict = async () => {
    const payload = { tool_name: "Bash", tool_input: { command: "git reset --hard" } };
    return (await machine.hook("pre-tool-use", payload, { env: { BATON_DISABLE: "undo" } })).stdout;
  };
  utimesSync(join(machine.project, "a.bin"), 1, 1);
  expect(await verdict()).toBe("");
  machine.write("a.bin", "y\n");
  expect(await verdict()).toContain("would be lost: a.bin");
});

test.each([
  ["git merge feat && git branch -D feat", "pass"],
  ["git merge --squash feat && git commit -qm Squash && git branch -D feat", "pass"],
  ["git merge feat; git branch -D feat", "git.delete-branch"],
  ["git merge feat | tail && git branch -D feat", "git.delete-branch"],
  ["git merge -m feat other && git branch -D feat", "git.delete-branch"],
])("a branch that the line has merged: %s", async (command, rule) => {
  const machine = freshMachine({ git: false });
  prepare(machine, "put f base; save; git switch -qc feat; put f more; save; git switch -q main");
  expect(await ruleFor(machine, command)).toBe(rule);
});
