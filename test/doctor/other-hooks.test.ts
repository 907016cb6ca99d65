import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkSwitches } from "../../lib/doctor/settings.ts";
import { readSetup } from "../../lib/doctor/setup.ts";
import { RUNTIMES } from "../support/machine.ts";
import { command, doctor, hooked, machineWithClient } from "./support.ts";

const inProject = (path) => `"$CLAUDE_PROJECT_DIR"/${path}`;
const exec = (text, ...args) => command(text, { args });

/** A hook, what is found of it, and optionally its event and matcher. */
const HOOKS = [
  [command(inProject("ok.sh")), "fault bad-matcher", "PreToolUse", "mcp__memory"],
  [command(inProject("gone.sh")), "fault missing-script"],
  [command(`sh ${inProject("gone.sh")} --flag`), "fault missing-script"],
  [command("~/gone.sh"), "fault missing-script"],
  [exec("sh", "${CLAUDE_PROJECT_DIR}/gone.sh"), "fault missing-script"],
  [command(`cd "$CLAUDE_PROJECT_DIR" && ./gone.sh`), "fault missing-script"],
  [command(inProject("plain.sh")), "fault not-executable"],
  [command("cat | absent-tool -r .x"), "fault missing-runtime"],
  [exec("sh ok.sh"), "fault missing-runtime"],
  [command("./ok.sh"), "fault relative-path"],
  [command("sh ok.sh"), "fault relative-path"],
  [exec("./ok.sh"), "fault relative-path"],
  [command("$CLAUDE_PROJECT_DIR/ok.sh"), "warning unquoted-path"],
  [command("~/my hooks/ok.sh"), "fault unquoted-path"],
  [command("$SPACED/ok.sh"), "fault unquoted-path"],
  [exec("~/ok.sh"), "fault unexpanded-path"],
  [exec("sh", "$HOME/ok.sh"), "fault unexpanded-path"],
  [exec("$CLAUDE_PROJECT_DIR/ok.sh"), "fault unexpanded-path"],
  [command("true"), "fault matcher-case", "PreToolUse", "bash"],
  [command("true"), "fault matcher-case", "PostToolUse", "^(Edit|write)$"],
  [command("true"), "fault matcher-case", "SessionStart", "Clear"],
  [command("true"), "fault bad-matcher", "PreToolUse", "Bash(git *)"],
  [command("true"), "fault bad-matcher", "PreToolUse", "*Edit"],
  [command("true"), "fault unknown-event", "pre_tool_use"],
  [command("true"), "warning unknown-event", "SomethingNew"],
  [command("true", { if: "Bash(git *)" }), "fault if-ignored"],
  [command("true", { timeout: "5" }), "fault bad-value"],
  [{ command: "true" }, "fault bad-value"],
  [command(inProject("ok.sh"))],
  [command(`sh ${inProject("plain.sh")} missing.py`)],
  [command(`cd "$CLAUDE_PROJECT_DIR" && ./ok.sh > out.log 2>&1`)],
  [command(`"\${UNSET:-$HOME}/my hooks/ok.sh"`)],
  [command("command -v absent-tool >/dev/null && absent-tool || true")],
  [command("[ -x ./gone.sh ] && ./gone.sh")],
  [command('"$(git rev-parse --show-toplevel)/ok.sh"')],
  [command("sh -c 'echo ./x.sh'; if true; then absent-tool; fi")],
  [command("echo 'unclosed")],
  [exec("${CLAUDE_PROJECT_DIR}/ok.sh", "~5 items")],
  [exec("sh", "-c", "~/ok.sh --now")],
  [command("true", { if: "Bash(git *)" }), undefined, "PreToolUse", "Edit, Bash|mcp__x__write"],
  [command("true"), undefined, "PreToolUse", "mcp__.*__read"],
  [{ type: "prompt", prompt: "Is it done?" }],
];

test.each(RUNTIMES)("on %s, each mistake is found at its line, sound hooks pass, and none is run", async (runtime) => {
  const machine = machineWithClient({ runtime });
  const script = `#!/bin/sh\n: > '${machine.root}/ran'\n`;
  for (const path of ["ok.sh", "plain.sh", "../home/my hooks/ok.sh"]) machine.write(path, script);
  chmodSync(join(machine.project, "plain.sh"), 0o644);
  const byEvent = Map.groupBy(HOOKS, ([, , event = "Stop"]) => event);
  const line = ([hook, , , matcher]) => JSON.stringify({ matcher, hooks: [hook] });
  const events = Array.from(byEvent, ([event, rows]) => `"${event}": [${rows.map(line).join(",\n")}]`);
  const path = machine.write(".claude/settings.local.json", `\uFEFF{"hooks": {${events.join(",\r\n")}}}`);

  const { findings, code } = await doctor(machine, [], { env: { SPACED: join(machine.home, "my hooks") } });
  const rows = [...byEvent.values()].flat();
  const foundAt = (at) =>
    findings.filter(({ where }) => where === `${path} line ${at + 1}`).map((f) => `${f.level} ${f.check}`);
  expect(rows.map((row, at) => [line(row), ...foundAt(at)])).toEqual(
    rows.map((row) => [line(row), ...(row[1] ? [row[1]] : [])]),
  );
  expect(findings.filter(({ fix, problem }) => !fix || !problem)).toEqual([]);
  expect([code, existsSync(join(machine.root, "ran"))]).toEqual([1, false]);
  await machine.run(["./ok.sh"]);
  expect(existsSync(join(machine.root, "ran"))).toBe(true);
});

async function findingsOf(machine, settings, options) {
  machine.write(".claude/settings.json", settings);
  return (await doctor(machine, [], options)).findings.filter(({ check }) => check !== "not-installed");
}

test.each([
  ["#!/bin/sh\r\ntrue\r\n", "bad-shebang", "CRLF"],
  ["\uFEFF#!/bin/sh\n", "bad-shebang", "byte order mark"],
  ["#!/usr/bin/env -S absent-runtime run\n", "missing-runtime", '"absent-runtime"'],
])("a script that starts with %j is found", async (text, check, words) => {
  const machine = machineWithClient();
  const where = machine.write("hook", text);
  chmodSync(where, 0o755);
  expect(await findingsOf(machine, hooked(command(where)))).toMatchObject([
    { check, where, problem: expect.stringContaining(words) },
  ]);
});

test.each([
  ['{\n"a": 1\n"b": 2}', "invalid-json", 3, "comma expected"],
  ["{\n// note\n}", "invalid-json", 2, "a comment"],
  [{ permissions: { defaultMode: "yolo" } }, "bad-value", 3, "ignores the whole file"],
  [hooked(command("true", { timeout: "5" }), "PreToolUse"), "bad-value", 9, "ignores the whole file"],
  [{ hooks: { Stop: [command("true")] } }, "bad-value", 4, "does not run this hook"],
  [hooked(command("true")).hooks, "bad-value", 2, 'inside the top-level "hooks"'],
  ['{"hooks": {},\n"hooks": {}}', "repeated-key", 1, "only the last"],
  [{ disableAllHooks: true }, "hooks-disabled", 2, "no hook of yours runs"],
  [{ allowManagedHooksOnly: true }, "hooks-disabled", 2, "only in managed settings"],
  [{ env: { BATON_DISABLE: "handoff" } }, "baton-disabled", 3, "turns off handoff"],
])("settings of %j are found", async (settings, check, line, words) => {
  const machine = machineWithClient();
  const where = join(machine.project, `.claude/settings.json line ${line}`);
  expect(await findingsOf(machine, settings)).toMatchObject([
    { check, where, problem: expect.stringContaining(words) },
  ]);
});

test("an administrator's switch is found, and a stronger file overrides a weaker one's", () => {
  const machine = machineWithClient();
  machine.write(".claude/settings.json", { disableAllHooks: true });
  machine.write(".claude/settings.local.json", { disableAllHooks: false });
  const path = machine.write("managed/managed-settings.d/10.json", { allowManagedHooksOnly: true });
  const { sources } = readSetup(machine.project, [], join(machine.project, "managed"));
  expect([...checkSwitches(sources)]).toMatchObject([{ level: "fault", where: `${path} line 2` }]);
});

test("a profile that prints is found where a hook's shell reads it", async () => {
  const machine = machineWithClient();
  const where = machine.write(join(machine.home, ".bash_profile"), "echo Welcome\n");
  const script = machine.write("hook.sh", "#!/usr/bin/env bash\n");
  const noisy = { check: "noisy-profile", where, problem: expect.stringContaining("Welcome") };
  expect(await findingsOf(machine, hooked(command(script)))).toEqual([]);
  expect(await findingsOf(machine, hooked(command(script)), { env: { BASH_ENV: where } })).toMatchObject([
    { ...noisy, level: "fault" },
  ]);
  expect(await findingsOf(machine, hooked(command("bash -lc true")))).toMatchObject([noisy]);
  expect(await findingsOf(machine, {}, { env: { BASH_ENV: where, SHELL: "/bin/bash" } })).toMatchObject([
    { ...noisy, level: "warning" },
  ]);
});

test("a script is found missing behind env, timeout or nohup, and an MCP matcher in the wrong case", async () => {
  const machine = machineWithClient();
  const wrapped = ["env A=1 /none/a.sh", "timeout 5s /none/b.sh", "nohup /usr/bin/env /none/c.sh"];
  const unsure = ["env PATH=/x none", "timeout -k 1 5 true", "env A=1"];
  const hooks = [...wrapped, ...unsure].map((text) => command(text));
  machine.write(".claude/settings.json", { hooks: { PreToolUse: [{ matcher: "MCP__db__.*", hooks }] } });
  const { checks } = await doctor(machine);
  expect(checks).toEqual(["fault not-installed", "fault matcher-case", ...wrapped.map(() => "fault missing-script")]);
});
