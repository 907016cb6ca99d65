// An edit with the real Prettier, against one `prettier --write` of the same file.
import { realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { TOOLS } from "../support/machine.ts";
import { hookStep, installedMachine } from "./measure.ts";

const ROUNDS = 9;
const code = (functions) =>
  Array.from({ length: functions }, (_, at) => `export function f${at}(a: number) {\n  return a + ${at};\n}\n`).join(
    "",
  );
const editOneLine = (text) => text.replace("a + 5;", "a+55");

export async function cases(runtime, keep) {
  const machine = keep(await installedMachine(runtime));
  symlinkSync(Bun.which("node"), join(machine.bin, "node"));
  symlinkSync(realpathSync(join(TOOLS, "prettier")), join(machine.bin, "prettier"));
  machine.write(".prettierrc", "{}");

  const aloneName = (functions) => `prettier --write, ${3 * functions} lines`;
  const alone = (functions) => ({
    name: aloneName(functions),
    rounds: ROUNDS,
    steps: () => [{ machine, argv: ["prettier", "--write", machine.write("a.ts", editOneLine(code(functions)))] }],
  });
  const edit = (name, functions, originalFile, text, expect = /reformatted/) => ({
    name: `format with Prettier: ${name}, ${3 * functions} lines`,
    rounds: ROUNDS,
    versus: aloneName(functions),
    steps() {
      const tool_input = { file_path: machine.write("a.ts", text) };
      const call = { tool_name: "Edit", tool_input, tool_response: { originalFile } };
      return [{ ...hookStep(machine, "post-tool-use", call), expect }];
    },
  });
  const again = (benchCase) => ({
    ...benchCase,
    steps() {
      const [{ argv, input, env }] = edit("", 20, "", small).steps();
      Bun.spawnSync(argv, { cwd: machine.project, env: { ...machine.env, ...env }, stdin: Buffer.from(input) });
      return benchCase.steps();
    },
  });
  const [small, large] = [code(20), code(1000)];
  const legacy = small.replaceAll(";", "");
  return [
    alone(20),
    edit("a clean file", 20, small, editOneLine(small)),
    edit("a clean file, reindented beyond the edit", 20, small, `namespace a {\n${small}}\n`),
    edit("a file that was never formatted", 20, legacy, legacy.replace("f5", "g5"), /^$/),
    again(edit("reindented beyond the edit, after an earlier edit", 20, small, `namespace a {\n${small}}\n`)),
    alone(1000),
    edit("a clean file", 1000, large, editOneLine(large)),
  ];
}
