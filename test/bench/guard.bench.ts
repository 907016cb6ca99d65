// The guard beside cc-safety-net. GUARD_COMMANDS may name a JSON Lines file of cases to sample instead of EVERYDAY.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { furnish } from "../guard/scene.ts";
import { CHECKOUT } from "../support/machine.ts";
import { commandStep, hookStep, installedMachine } from "./measure.ts";

const PEER = join(CHECKOUT, "node_modules/cc-safety-net/dist/bin/cc-safety-net.js");
const SAMPLE = 40;
const EVERYDAY = [
  "git status --short",
  "npm test 2>&1 | tail -30",
  "git diff main...HEAD --stat",
  "grep -rn 'createServer' src | head -20",
  "git add -A && git commit -m \"$(cat <<'EOF'\nRead the port from the environment\n\nA fixed port clashed.\nEOF\n)\"",
  "ls -la packages/api",
  "cd packages/api && npm run build > /tmp/build.log 2>&1; tail -5 /tmp/build.log",
  "find . -name '*.test.ts' -not -path './node_modules/*' | xargs wc -l",
  "gh pr view 12 --json title,reviews --jq '.reviews[].state'",
  'for f in src/*.ts; do echo "== $f"; head -3 "$f"; done',
  "go test ./... -run TestLogin -v",
  "git log --oneline -10",
  "rm -rf dist && npm run build",
];

function sampledCommands() {
  if (!process.env.GUARD_COMMANDS) return EVERYDAY;
  const lines = readFileSync(process.env.GUARD_COMMANDS, "utf8").split("\n").filter(Boolean);
  return Array.from(
    { length: SAMPLE },
    (_, index) => JSON.parse(lines[Math.floor((index * lines.length) / SAMPLE)]).input.command,
  );
}

export async function cases(runtime, keep) {
  const machine = furnish(keep(await installedMachine(runtime, { git: false })));
  const commands = sampledCommands();
  for (const [folder, count] of Object.entries({ small: 2000, large: 8000 })) {
    for (let index = 0; index < count; index++) machine.write(`coverage/${folder}/${index % 80}/${index}.json`, "{}");
  }
  const crowded = furnish(keep(await installedMachine(runtime, { git: false })));
  for (let index = 0; index < 20_000; index++) crowded.write(`drafts/${index % 1600}/${index}.md`, "x");
  const chain = (count) => {
    const steps = Array.from({ length: count }, (_, index) => `git add drafts/${index} || rm -r drafts/${index}`);
    const payload = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: steps.join("; ") } };
    return { ...hookStep(crowded, "pre-tool-use", payload, { BATON_DISABLE: "undo" }), expect: /delete\.uncommitted/ };
  };
  const call = (tool_name, tool_input) =>
    hookStep(machine, "pre-tool-use", { hook_event_name: "PreToolUse", tool_name, tool_input });
  const bash = (command) => call("Bash", { command });
  const sampled = (round) =>
    bash(commands[round % commands.length].replaceAll("{PROJECT}", machine.project).replaceAll("{HOME}", machine.home));
  const peer = (program) => (round) => [{ ...sampled(round), argv: [program, PEER, "hook", "--claude-code"] }];
  const fixed = (name, step, rounds) => ({ name, steps: () => [step], rounds });
  const heredoc = (kilobytes) =>
    bash(`cat > notes.md <<'E'\n${"never run rm -rf ~ on a laptop\n".repeat(33 * kilobytes)}E`);
  const deletes = (count) => bash(Array.from({ length: count }, (_, index) => `rm -f dist/${index}.js`).join(" && "));
  const prompt = (text) => hookStep(machine, "user-prompt-submit", { prompt: text });
  const [onNode, onBun] = ["cc-safety-net on Node", "cc-safety-net on Bun"];
  return [
    { name: onNode, steps: peer(Bun.which("node")) },
    { name: "guard, sampled commands", steps: (round) => [sampled(round)], versus: onNode },
    ...(runtime === "bun" ? [{ name: onBun, steps: peer(process.execPath), versus: "guard, sampled commands" }] : []),
    fixed("guard, Read", call("Read", { file_path: join(machine.project, "src/index.ts") })),
    fixed("guard, Edit", call("Edit", { file_path: join(machine.project, "src/index.ts") })),
    fixed("guard, an objection that asks git", { ...bash("git reset --hard"), expect: /src\/index\.ts/ }, 15),
    fixed("guard, a search of 2,000 files", bash("grep -rn TODO coverage/small"), 8),
    {
      ...fixed("guard, a search of 8,000 files", bash("grep -rn TODO coverage/large"), 8),
      versus: "guard, a search of 2,000 files",
    },
    fixed("guard, 1 MB heredoc", heredoc(1024), 8),
    { ...fixed("guard, 4 MB heredoc", heredoc(4096), 8), versus: "guard, 1 MB heredoc" },
    fixed("guard, 400 deletes", deletes(400), 8),
    { ...fixed("guard, 1,600 deletes", deletes(1600), 8), versus: "guard, 400 deletes" },
    fixed("guard, 400 adds or deletes, 20,000 untracked", chain(400), 3),
    {
      ...fixed("guard, 1,600 adds or deletes, 20,000 untracked", chain(1600), 3),
      versus: "guard, 400 adds or deletes, 20,000 untracked",
    },
    fixed("prompt check", prompt("Why does packages/api/src/server.ts not start?"), 15),
    fixed("prompt check, 1 MB", prompt("at Object.handler (packages/api/src/server.ts:10)\n".repeat(21_000)), 8),
    fixed("baton explain", commandStep(machine, "explain", "rm -rf dist"), 8),
    fixed("baton log", commandStep(machine, "log"), 8),
  ];
}
