import type { Config } from "../config/load.ts";
import { dirname, extname } from "../deps/path.ts";
import { batonProgram } from "../system/baton-command.ts";
import { runtime } from "../system/runtime.ts";
import { parseObject } from "../text/json.ts";
import type { EarlierText } from "./earlier-text.ts";
import { checkSize, type EditedFile, firstLineOf, SHELL_SHEBANG } from "./edited-file.ts";
import { findTool, runTool } from "./external-tools.ts";
import { wasmModulePath } from "./shellcheck-paths.ts";

const SHELL_EXTENSIONS = [".sh", ".bash", ".dash", ".ksh", ".bats"];
/** Here the first line decides. With another ending, a shell's shebang marks a template or a polyglot. */
const OPEN_EXTENSIONS = ["", ".command", ".cgi"];
export const MAY_BE_SHELL = [...SHELL_EXTENSIONS, ...OPEN_EXTENSIONS];

function isShellScript(file: EditedFile): boolean {
  const extension = extname(file.path).toLowerCase();
  const isNamedSo = SHELL_EXTENSIONS.includes(extension);
  if (!isNamedSo && !OPEN_EXTENSIONS.includes(extension)) return false;
  const line = firstLineOf(file);
  return line.startsWith("#!") ? SHELL_SHEBANG.test(line) : isNamedSo;
}

function commandFor(file: EditedFile): [string, ...string[]] | undefined {
  const native = findTool("shellcheck", file);
  if (native) return [native, "--format=json1", "--severity=warning", file.path];
  // In a process of its own, because running WebAssembly cannot be interrupted at the timeout.
  return runtime.stat(wasmModulePath()) && [batonProgram(), "shellcheck", file.path];
}

/** ShellCheck's errors and warnings, for Claude. */
export async function lintScript(
  file: EditedFile,
  earlierText: EarlierText,
  settings: Config["format"],
): Promise<string | undefined> {
  const argv = settings.shellcheck && isShellScript(file) && commandFor(file);
  if (!argv) return undefined;
  checkSize(file);
  const { timeoutSeconds } = settings;
  const { code, stdout, stderr } = await runTool(argv, { cwd: dirname(file.path), timeoutSeconds });
  if (code === undefined) {
    throw new Error(`ShellCheck was killed, or took more than ${timeoutSeconds} s ("format.timeoutSeconds").`);
  }
  if (code === 0) return undefined;
  const output = parseObject(stdout);
  if (code > 1 || !output) throw new Error(`ShellCheck failed: ${stderr || stdout || `exit code ${code}`}`);
  return (await import("./findings.ts")).describeFindings(file, output, earlierText);
}
