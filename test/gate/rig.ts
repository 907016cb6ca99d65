import { existsSync } from "node:fs";
import { join } from "node:path";
import { freshMachine } from "../support/fresh.ts";

/** Fails, with the content of `bug.txt` as its output, while that file exists. */
export const CHECK = "if [ -e bug.txt ]; then cat bug.txt; exit 1; fi";

/** A machine whose gate records the folder of each run. */
export function gated({ command = CHECK, timeoutSeconds, ...options } = {}) {
  const machine = freshMachine(options);
  const log = join(machine.root, "runs");
  const config = { gate: { command: `pwd >> '${log}'; ${command}`, timeoutSeconds } };
  machine.write(join(machine.home, ".claude/baton.json"), config);
  const runs = () => (existsSync(log) ? machine.read(log).trim().split("\n") : []);
  const prompt = (payload = {}, how = {}) => machine.hook("user-prompt-submit", { prompt: "Go on", ...payload }, how);
  const stop = (payload = {}, how = {}) => machine.hook("stop", { stop_hook_active: false, ...payload }, how);
  return {
    machine,
    config,
    runs,
    prompt,
    stop,
    stopAgain: () => stop({ stop_hook_active: true }),
    /** A whole turn that writes these files. */
    async turn(files, payload = {}, how = {}) {
      await prompt(payload, how);
      for (const [path, content] of Object.entries(files)) machine.write(join(how.cwd ?? ".", path), content);
      return stop(payload, how);
    },
    /** Whether a turn that does `work` runs the tests. */
    async turnRunsTests(work = () => {}, how = {}) {
      const before = runs().length;
      await prompt();
      await work();
      const { message } = await stop({}, how);
      if (message) throw new Error(message);
      return runs().length > before;
    },
  };
}

/** A zombie has ended too: a container may have no init to collect it. */
export async function isAlive(machine, pidFile) {
  const { stdout } = await machine.run(["sh", "-c", `cat /proc/${machine.read(pidFile).trim()}/stat`]);
  return /\) [^Z]/.test(stdout);
}
