import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { COPY_RUNTIMES } from "../support/machine.ts";
import { bash, write } from "../support/model.ts";
import { IN_ENVIRONMENT, IN_FILE, withSecrets } from "./support.ts";

const STAND_IN = "[masked:DB_PASSWORD:3f9a1c]";
const edit = (file_path, new_string) => ({ name: "Edit", input: { file_path, old_string: "a", new_string } });

let calls = 0;
async function verdict(machine, { name, input }, env = { BATON_DISABLE: "guard,undo" }) {
  const payload = { tool_name: name, tool_input: input, tool_use_id: `toolu_${calls++}` };
  const { answer, code, stdout, message } = await machine.hook("pre-tool-use", payload, { env });
  // The guard adds a hint for the user to its own refusals.
  expect([code, env.BATON_DISABLE ? message : ""]).toEqual([0, ""]);
  for (const secret of [IN_FILE, IN_ENVIRONMENT]) expect(stdout).not.toContain(secret);
  return answer.hookSpecificOutput?.permissionDecision ?? "pass";
}

async function expectVerdict(machine, expected, cases) {
  for (const call of cases) expect(await verdict(machine, call), JSON.stringify(call)).toBe(expected);
}

describe.each(COPY_RUNTIMES)("on %s", (runtime) => {
  test("a call with a placeholder is stopped, but not text that only resembles one", async () => {
    const machine = withSecrets(freshMachine({ runtime }));
    machine.write("manual.md", `It looks like ${STAND_IN}.`);
    await expectVerdict(machine, "deny", [
      write(".env", `DB_PASSWORD=${STAND_IN}`),
      write(".env", "DB_PASSWORD=[masked:DB_PASSWORD]"),
      bash(`psql postgres://app:${STAND_IN}@db`),
      { name: "mcp__files__write", input: { files: [{ text: STAND_IN }] } },
    ]);
    await expectVerdict(machine, "pass", [
      write("manual.md", `It looks just like ${STAND_IN}.`),
      write("logger.test.js", 'expect(line).toBe("[masked:DB_PASSWORD]")'),
      bash("grep -rn '\\[masked:' ."),
    ]);
  });

  test("a secret goes into a file that git would track only after asking", async () => {
    const machine = withSecrets(freshMachine({ runtime }));
    machine.write("held.ini", `a ${IN_FILE}`);
    await expectVerdict(machine, "ask", [write(".env.example", IN_FILE), edit("new/folder/a.ts", IN_ENVIRONMENT)]);
    await expectVerdict(machine, "pass", [
      write(".env", IN_ENVIRONMENT),
      edit("held.ini", `b ${IN_FILE}`),
      write(join(machine.home, "outside"), IN_FILE),
    ]);
    expect(machine.read(join(machine.state, "log.jsonl"))).toContain("mask.tracked-file");
  });
});

test("the same goes for the shell, where using a secret is not writing it", async () => {
  const machine = withSecrets(freshMachine());
  await expectVerdict(
    machine,
    "ask",
    [
      'echo "TOKEN=$DEPLOY_TOKEN" >> .env.example',
      "mkdir -p a && printf '%s\\n' ${DB_PASSWORD} | tee a/b.txt",
      `echo ${IN_ENVIRONMENT}>notes.md`,
      "cat > ci.yml <<EOF\ntoken: $DEPLOY_TOKEN\nEOF",
      'sed -i "s/TOKEN/$DEPLOY_TOKEN/" ci.yml',
      "mv .env .env.example",
      "cp .env .env.example",
      "cat .env >> README.md",
    ].map((command) => bash(command)),
  );
  await expectVerdict(
    machine,
    "pass",
    [
      'curl -H "Authorization: $DEPLOY_TOKEN" example.invalid > reply.json',
      "echo 'TOKEN=$DEPLOY_TOKEN' >> .env.example",
      "cat > ci.yml <<'EOF'\ntoken: $DEPLOY_TOKEN\nEOF",
      'echo "TOKEN=$DEPLOY_TOKEN" >> .env; echo done > log.txt',
      'echo "$DEPLOY_TOKEN" | docker login --password-stdin > login.log',
      'echo "${DEPLOY_TOKEN:+set} ${#DEPLOY_TOKEN}" > state.txt',
      "sed 's/=.*/=/' .env > .env.example",
    ].map((command) => bash(command)),
  );
});

test("a link is followed, a tracked file counts though a pattern ignores it, and without git nothing is asked", async () => {
  const machine = withSecrets(freshMachine());
  symlinkSync(machine.write("kept.log", "a"), join(machine.home, "link"));
  machine.commit("Track a log");
  machine.write(".gitignore", ".env\n*.log\n");
  await expectVerdict(machine, "ask", [write("kept.log", IN_FILE), write(join(machine.home, "link"), IN_FILE)]);
  await expectVerdict(withSecrets(freshMachine({ git: false })), "pass", [write(".env.example", IN_FILE)]);
});

test("a value that is already committed is not asked about", async () => {
  const machine = withSecrets(freshMachine());
  machine.write("ci.yml", `password: ${IN_FILE}\n`);
  await expectVerdict(machine, "ask", [write("compose.yml", IN_FILE)]);
  machine.commit("Add CI");
  await expectVerdict(machine, "pass", [
    write("compose.yml", IN_FILE),
    bash("git mv ci.yml build.yml"),
    bash("cp ci.yml old.yml"),
  ]);
  await expectVerdict(machine, "ask", [write("compose.yml", `${IN_FILE} ${IN_ENVIRONMENT}`)]);
});

test("a refusal wins over the guard's question", async () => {
  const machine = withSecrets(freshMachine());
  expect(await verdict(machine, bash("cat .env"), {})).not.toBe("pass");
  expect(await verdict(machine, bash(`cat .env; echo ${STAND_IN}`), {})).toBe("deny");
});
