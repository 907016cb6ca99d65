// What starting costs: the guard beside cc-safety-net on each runtime, a second install, an empty cache, and installing.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { furnish } from "../guard/scene.ts";
import { binaryOf, CHECKOUT } from "../support/machine.ts";
import { commandStep, hookStep, installedMachine } from "./measure.ts";

const PEER = join(CHECKOUT, "node_modules/cc-safety-net/dist/bin/cc-safety-net.js");
/** They change no file, so that undo takes no snapshot. */
const COMMANDS = [
  "git status --short",
  "git diff main...HEAD --stat",
  "grep -rn 'createServer' src | head -20",
  "ls -la packages/api",
  "find . -name '*.test.ts' -not -path './node_modules/*' | xargs wc -l",
  'for f in src/*.ts; do echo "== $f"; head -3 "$f"; done',
  "git log --oneline -10",
];
const [ON_NODE, ON_BUN] = ["cc-safety-net on Node", "cc-safety-net on Bun"];

/** As the client has it once the mask mod has loaded. */
const WITH_MOD = { CLAUDE_PID: "7", BATON_MASK: "7 /mod" };
const EDIT = { old_string: "a", new_string: "b" };

const guardOf = (machine) => (round) => {
  const tool_input = { command: COMMANDS[round % COMMANDS.length] };
  return [hookStep(machine, "pre-tool-use", { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input })];
};

const fileCallOf =
  (machine, tool_name, more, env = WITH_MOD) =>
  () => {
    const tool_input = { file_path: join(machine.project, "src/index.ts"), ...more };
    return [hookStep(machine, "pre-tool-use", { hook_event_name: "PreToolUse", tool_name, tool_input }, env)];
  };

export async function cases(runtime, keep) {
  const furnished = async (name) => furnish(keep(await installedMachine(name, { git: false })));
  const [machine, twice, cold] = [await furnished(runtime), await furnished(runtime), await furnished(runtime)];
  await twice.install("project");
  const guard = guardOf(machine);
  const peer = (name) => (round) => [{ ...guard(round)[0], argv: [binaryOf(name), PEER, "hook", "--claude-code"] }];
  const firstCall = (round) => {
    rmSync(join(cold.home, ".cache"), { recursive: true, force: true });
    return guardOf(cold)(round);
  };
  const fromCheckout = { machine, argv: [join(CHECKOUT, "lib/cli/main.ts"), "install", "--user"] };
  const onlyOnce = async () => [
    { name: ON_BUN, steps: peer("bun"), versus: "guard" },
    { name: "guard on Node", steps: guardOf(await furnished("node")), versus: ON_NODE },
  ];
  return [
    { name: ON_NODE, steps: peer("node"), versus: "guard" },
    { name: "guard", steps: guard },
    { name: "guard, a Read", steps: fileCallOf(machine, "Read"), rounds: 15 },
    { name: "guard, an Edit", steps: fileCallOf(machine, "Edit", EDIT), rounds: 15 },
    { name: "guard, an Edit where mods are off", steps: fileCallOf(machine, "Edit", EDIT, {}), rounds: 15 },
    ...(runtime === "bun" ? await onlyOnce() : []),
    { name: "guard of a project, giving way to the user's", steps: guardOf(twice), rounds: 15, versus: "guard" },
    { name: "guard, first call with an empty cache", steps: firstCall, rounds: 3 },
    { name: "baton --version", steps: () => [commandStep(machine, "--version")], rounds: 15 },
    { name: "baton install, from a checkout", steps: () => [fromCheckout], rounds: 2 },
  ];
}
