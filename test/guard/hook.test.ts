import { statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { freshMachine } from "../support/fresh.ts";
import { RUNTIMES } from "../support/machine.ts";
import { furnish, ruleFor, SECRET } from "./scene.ts";

const bash = (command) => ({ tool_name: "Bash", tool_input: { command } });
const check = (machine, command) => machine.hook("pre-tool-use", bash(command));
const verdict = async (machine, command) =>
  (await check(machine, command)).answer.hookSpecificOutput?.permissionDecision ?? "pass";
const configure = (machine, config) => machine.write(join(machine.home, ".claude/baton.json"), config);
// Put together here, so that no scanner takes this file for a leak.
const TOKEN = ["ghp", "q7Zr2LmX9vKd4TnB8sWc1YhF6jPa3GeU5oRi"].join("_");

describe.each(RUNTIMES)("on %s", (runtime) => {
  test("what cannot be checked is stopped, with the reason", async () => {
    const machine = freshMachine({ runtime, git: false });
    const faults = [
      ["", "not a JSON object"],
      ['{"tool_name":', "not a JSON object"],
      [{ tool_name: "Bash" }, 'no valid "tool_input"'],
      [bash(7), 'no valid "command"'],
      [bash(`${"echo $(".repeat(70)}x${")".repeat(70)}`), "nests more than 64 levels"],
      [bash(`${"( ".repeat(5000)}x${" )".repeat(5000)}`), "nests more than 64 levels"],
      [bash(`${"sudo ".repeat(100)}ls`), "nests more than 64 levels"],
      [bash(`a=x;${" a=$a$a;".repeat(60)}`), "expands to more than"],
    ];
    for (const [payload, reason] of faults) {
      const { code, stderr } = await machine.hook("pre-tool-use", payload);
      expect([code, stderr]).toEqual([2, expect.stringContaining(reason)]);
    }
    const broken = await machine.hook("pre-tool-use", bash("ls"), { env: { HOME: "" } });
    expect([broken.code, broken.stderr]).toEqual([2, expect.stringContaining("BATON_DISABLE=guard")]);
  });

  test("explain prints the effects, the rule and the verdict", async () => {
    const machine = furnish(freshMachine({ runtime, git: false }));
    const { code, stdout } = await machine.baton(["explain", 'T=~/Documents; rm -rf "$T"']);
    expect(code).toBe(2);
    expect(stdout).toContain(
      `delete           ${machine.home}/Documents, recursively\nRule: delete.outside\nVerdict: deny`,
    );
    expect(await machine.baton(["explain", "-"], { input: "ls" })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Verdict: pass"),
    });
    expect((await machine.baton(["explain", "--rules"])).stdout).toMatch(/git\.force-with-lease +deny/);
  });

  test("the log holds objections and errors, redacted, and every call if asked", async () => {
    const machine = freshMachine({ runtime });
    const log = async (...args) => (await machine.baton(["log", ...args])).stdout;
    await check(machine, "ls");
    expect(await log()).toBe("The log is empty.\n");
    const { stdout } = await check(machine, `git push -f https://${TOKEN}@example.com/a.git`);
    await machine.hook("pre-tool-use", "{");
    expect(await log()).toMatch(
      /deny +git.force-push +Bash: git push -f https:\/\/\[redacted\]@.*\n.* error +PreToolUse hook/,
    );
    expect(stdout + machine.read(join(machine.state, "log.jsonl"))).not.toContain(TOKEN);
    configure(machine, { guard: { logAll: true } });
    await check(machine, "ls");
    expect(JSON.parse(await log("-n", "1", "--json"))).toMatchObject({ kind: "pass", call: "ls" });
  });

  test("a prompt with a live-looking credential is held back, until the user insists", async () => {
    const machine = freshMachine({ runtime, git: false });
    const { answer, stdout } = await machine.hook("user-prompt-submit", { prompt: `use ${TOKEN}` });
    expect(answer).toMatchObject({
      decision: "block",
      reason: expect.stringMatching(/GitHub token.*baton:allow.*\n\nuse \[redacted\]$/),
    });
    expect(stdout + machine.read(join(machine.state, "log.jsonl"))).not.toContain(TOKEN);
    expect((await machine.hook("user-prompt-submit", { prompt: `use ${TOKEN} baton:allow` })).stdout).toBe("");
  });
});

test("examples, expired tokens and machine-made prompts are sent", async () => {
  const machine = freshMachine({ git: false });
  const isHeld = async (prompt) => (await machine.hook("user-prompt-submit", { prompt })).answer.decision === "block";
  const jwt = (exp) =>
    [{ alg: "HS256" }, { sub: "u", exp }]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
      .join(".");
  const armour = ["-----BEGIN", "PRIVATE KEY-----"].join(" ");
  const held = [`${jwt(9e9)}.${SECRET}`, `${armour}\n${btoa(TOKEN + SECRET)}`];
  const sent = [
    `${jwt(1)}.${SECRET}`,
    `what is ${armour}?`,
    `ghp_${"x".repeat(36)}`,
    "AKIAIOSFODNN7EXAMPLE",
    `<task-notification>${TOKEN}`,
  ];
  expect(await Promise.all([...held, ...sent].map(isHeld))).toEqual([
    ...held.map(() => true),
    ...sent.map(() => false),
  ]);
});

test("the log is bounded, and survives a damaged line", async () => {
  const machine = freshMachine();
  const path = machine.write(join(machine.state, "log.jsonl"), `${"x".repeat(1_000_001)}\n`);
  await check(machine, `git push -f # ${"long ".repeat(9000)}`);
  expect(statSync(path).size).toBeLessThan(3000);
  expect((await machine.baton(["log"])).stdout.trim().split("\n")).toHaveLength(1);
});

test("large harmless calls pass", async () => {
  const machine = furnish(freshMachine({ git: false }));
  const megabyte = (line) => line.repeat(2 ** 20 / line.length);
  const deletes = Array.from({ length: 400 }, (_, index) => `rm -rf dist/${index} docs`);
  const calls = [
    `cat > notes.md <<E\n${megabyte("rm -rf ~ is $USER's worst day\n")}E`,
    `python3 <<'E'\n${megabyte("total = add(total, 'x')\n")}E`,
    `psql <<'E'\n${megabyte("insert into a values ('drop table a');\n")}E`,
    `node <<'E'\n${megabyte("pattern.exec('a')\n")}E`,
    `redis-cli <<'E'\n${megabyte("\n")}E`,
    deletes.join(" && "),
    deletes.join(" || "),
    `rm -rf src/${"*a".repeat(200)}b`,
  ];
  for (const command of calls) expect(await ruleFor(machine, command)).toBe("pass");
  expect(await ruleFor(machine, [...deletes, "rm -rf ~"].join("; "))).toBe("delete.vital");
});

describe("config", () => {
  test("sets any rule, and adds paths and commands", async () => {
    const machine = furnish(freshMachine({ git: false }));
    machine.write("db/migrations/1.sql", "x");
    machine.commit("Add a migration");
    configure(machine, {
      guard: {
        rules: { "git.force-with-lease": "off", "git.force-push": "ask", "git.drop-stash": "deny" },
        protectedPaths: ["db/migrations/", "*.lock"],
        secretPaths: ["*.tfvars"],
        deletablePaths: ["~/Downloads"],
        commands: [{ command: "npm publish", verdict: "deny", reason: "CI publishes." }],
      },
    });
    const wanted = {
      "git push --force-with-lease origin main": "pass",
      "git push -f": "ask",
      "git stash drop": "deny",
      "echo x >> db/migrations/1.sql": "deny",
      "rm -rf db": "deny",
      "rm packages/api/bun.lock": "deny",
      "cat db/migrations/1.sql": "pass",
      "cat infra/prod.tfvars": "deny",
      "rm -rf ~/Downloads/*": "pass",
      "rm -rf ~/Downloads/../Documents": "deny",
      "sudo npm --tag next publish": "deny",
      "echo npm publish": "pass",
    };
    for (const [command, label] of Object.entries(wanted)) expect(await verdict(machine, command), command).toBe(label);
  });

  test("an untrusted project may tighten the guard, but not loosen it", async () => {
    const machine = furnish(freshMachine({ git: false }));
    configure(machine, { guard: { rules: { "git.drop-stash": "deny" } } });
    const rules = { "git.force-push": "ask", "git.drop-stash": "ask", "git.discard-changes": "deny" };
    machine.write(".claude/baton.json", { features: { guard: false }, guard: { rules, deletablePaths: ["~"] } });
    for (const command of ["git push -f", "git stash drop", "git reset --hard", "rm -rf ~/Documents"]) {
      expect(await verdict(machine, command), command).toBe("deny");
    }
  });

  test("a misspelt rule is reported, and leaves the guard on", async () => {
    const machine = freshMachine();
    configure(machine, { guard: { rules: { "git.forcepush": "off" } } });
    const { message, stdout } = await check(machine, "git push -f");
    expect(message).toMatch(/baton\.json line \d+: "guard\.rules" must be/);
    expect(stdout).toContain('"deny"');
  });
});
