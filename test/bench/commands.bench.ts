import { rmSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../support/machine.ts";
import { commandStep, installedMachine } from "./measure.ts";

const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const LARGE_SETTINGS = {
  permissions: { allow: repeat(5000, (index) => `Bash(tool${index} *)`) },
  hooks: {
    PostToolUse: repeat(200, (index) => ({
      matcher: "Edit",
      hooks: [{ type: "command", command: `cat | sed ${index}p` }],
    })),
  },
};

export async function cases(runtime, keep) {
  const [machine, large, target] = [
    keep(await installedMachine(runtime)),
    keep(await installedMachine(runtime)),
    keep(await installedMachine(runtime)),
  ];
  large.write(".claude/settings.json", LARGE_SETTINGS);
  const command = (name, on, args, more = {}) => ({ name, steps: () => [commandStep(on, ...args)], ...more });
  const fromCheckout = (...args) => ({ machine: target, argv: [join(CHECKOUT, "lib/cli/main.ts"), ...args] });
  /** Times `step` on a project that has only these settings, after the untimed `before`. */
  const onFreshProject = (name, settings, step, before) => ({
    name,
    rounds: 5,
    steps() {
      rmSync(join(target.project, ".claude"), { recursive: true, force: true });
      target.write(".claude/settings.json", settings);
      if (before) Bun.spawnSync(before.argv, { cwd: target.project, env: target.env });
      return [step];
    },
  });
  const install = fromCheckout("install", "--project");

  return [
    command("baton --help", machine, ["--help"]),
    command("baton --version", machine, ["--version"]),
    command("baton config", machine, ["config"]),
    command("baton doctor", machine, ["doctor"], { rounds: 5 }),
    command("baton doctor, 200 other hooks and 5,000 rules", large, ["doctor"], { rounds: 5 }),
    onFreshProject("baton install, from a checkout", {}, install),
    onFreshProject("baton install, from a copy", {}, commandStep(target, "install", "--project")),
    onFreshProject("baton install, 200 other hooks and 5,000 rules", LARGE_SETTINGS, install),
    onFreshProject("baton install, up to date", {}, install, install),
    onFreshProject("baton install --dry-run", {}, fromCheckout("install", "--project", "--dry-run")),
    onFreshProject("baton uninstall", {}, commandStep(target, "uninstall", "--project"), install),
    onFreshProject("baton bundle", {}, fromCheckout("bundle", ".claude/bundle")),
  ];
}
