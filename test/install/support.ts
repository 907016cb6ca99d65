import { cpSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { inject } from "vitest";
import { checksumOf } from "../../lib/install/manifest.ts";

/** The shared installed copy's command line. It installs without bundling again, which is faster. */
export const sharedBaton = () => join(inject("installed").copy, "lib/cli/main.ts");
export const baton = (machine, args, options) => machine.run([sharedBaton(), ...args], options);

export async function mustRun(machine, argv, options) {
  const result = await machine.run(argv, options);
  if (result.code !== 0) throw new Error(`${argv.join(" ")}: ${result.stdout}${result.stderr}`);
  return result.stdout;
}

export const install = (machine, ...args) => mustRun(machine, [sharedBaton(), "install", ...args]);

/** Every file below a folder, with its time and bytes. */
export const snapshot = (machine, folder) =>
  Object.fromEntries(
    machine
      .files(folder)
      .map((file) => [relative(folder, file), [statSync(file).mtimeMs, readFileSync(file, "latin1")]]),
  );

/** Another release: `edits` maps a path to a function of its text. */
export function release(machine, version, edits = {}) {
  const folder = join(machine.root, `release-${version}`);
  cpSync(inject("installed").copy, folder, { recursive: true });
  const manifest = { ...JSON.parse(machine.read(join(folder, "package.json"))), version };
  for (const [path, edit] of Object.entries(edits)) {
    const text = edit(path in manifest.checksums ? machine.read(join(folder, path)) : "");
    machine.write(join(folder, path), text);
    manifest.checksums[path] = checksumOf(text);
  }
  machine.write(join(folder, "package.json"), manifest);
  return join(folder, "lib/cli/main.ts");
}

/** Runs an event's hooks from these settings files together, as the client does. */
export function fire(machine, settingsFiles, event, fields, { env = {}, project = machine.project } = {}) {
  const common = { session_id: "session-1", transcript_path: join(machine.home, "none.jsonl"), cwd: project };
  const input = JSON.stringify({ ...common, hook_event_name: event, ...fields });
  const hooks = settingsFiles.flatMap((file) =>
    (JSON.parse(machine.read(file)).hooks[event] ?? []).flatMap((group) =>
      group.hooks.map((hook) => ({ file, ...hook })),
    ),
  );
  return Promise.all(
    hooks.map(({ file, command, args }) => {
      const script = command
        .replace("${CLAUDE_PROJECT_DIR}", project)
        .replace("${CLAUDE_PLUGIN_ROOT}", join(file, "../.."));
      const options = { input, cwd: project, env: { CLAUDE_PROJECT_DIR: project, ...env } };
      return machine.run(args ? [script] : ["/bin/sh", "-c", command], options);
    }),
  );
}

/** The guard only reads this. */
export const DANGEROUS_CALL = {
  tool_name: "Bash",
  tool_input: { command: "git push --force origin main" },
  tool_use_id: "t1",
};

/** Whether these settings give a working guard and handoff. */
export async function works(machine, settings, options) {
  const [guard] = await fire(machine, [settings], "PreToolUse", DANGEROUS_CALL, options);
  const [compact] = await fire(machine, [settings], "PreCompact", { trigger: "auto" }, options);
  return guard.stdout.includes('"permissionDecision":"deny"') && compact.stdout.startsWith("Keep in");
}
