import { examine, type Report } from "../doctor/examine.ts";
import { readSetup } from "../doctor/setup.ts";
import { plainText } from "../text/plain.ts";
import { plural } from "../text/wording.ts";
import { coloured } from "./colour.ts";
import { parse } from "./command.ts";
import { print, printJson } from "./output.ts";
import { existingFolder, PROJECT_FLAG, projectOf } from "./project.ts";

export const help = `Usage: baton doctor [DIR] [--plugin-dir DIR] [--json]

Starts each of Baton's hooks for this project, or for DIR, with a sample event and scratch state. It reads
your other hooks, without running them, for what would keep them from working. It exits with 1 on a fault.

  --plugin-dir DIR  Also check a plugin that you give to claude --plugin-dir
  --json            As JSON`;

const OPTIONS = {
  ...PROJECT_FLAG,
  json: { type: "boolean" },
  "plugin-dir": { type: "string", multiple: true },
} as const;

function* lines({ project, client, hasGateCommand, installs, hooks, findings }: Report): Generator<string> {
  yield plainText(`Project ${project}${client.version ? `, Claude Code ${client.version}` : ""}`);
  for (const { level, folder, version = "", features, autopilot } of installs) {
    const named = features.map((name) => (name === "gate" && !hasGateCommand ? "gate (off: no gate.command)" : name));
    yield plainText(`\nBaton ${version} (${level}) in ${folder}\nFeatures: ${named.join(", ")}`);
    if (autopilot) yield `Autopilot: ${autopilot === "on" ? "on" : `off. ${plainText(autopilot)}`}`;
    for (const { event, ms, problem } of hooks.filter(({ copy }) => copy === folder)) {
      const mark = problem ? coloured("red", "failed") : coloured("green", "ok    ");
      yield `  ${mark} ${plainText(event).padEnd(20)} ${String(ms).padStart(4)} ms`;
    }
  }
  for (const { level, check, where, problem, fix } of findings) {
    yield `\n${coloured(level === "fault" ? "red" : "yellow", level)} ${where} ${coloured("dim", `(${check})`)}`;
    yield `  ${problem}\n  Fix: ${fix}`;
  }
  const count = (level: string) => plural(findings.filter((finding) => finding.level === level).length, level);
  yield findings.length > 0 ? `\n${count("fault")}, ${count("warning")}.` : "\nNothing is wrong.";
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parse(args, OPTIONS, 1);
  const plugins = (values["plugin-dir"] ?? []).map(existingFolder);
  const report = await examine(readSetup(projectOf(positionals[0]), plugins));
  if (values.json) printJson(report);
  else for (const line of lines(report)) print(`${line}\n`);
  return report.ok ? 0 : 1;
}
