// Stands in for `shellcheck --format=json1 --severity=warning FILE`, output and exit code included.
import { pathToFileURL } from "node:url";
import { dirname, extname, join } from "../deps/path.ts";
import { wasmModulePath, wasmPath } from "../format/shellcheck-paths.ts";
import { readText } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { foldersUp, homeDir } from "../system/standard-folders.ts";
import { print } from "../system/stdout.ts";

interface Finding {
  line: number;
  code: number;
  severity: string;
  message: string;
}

const DIALECTS: Record<string, string> = { ".bash": "bash", ".bats": "bash", ".dash": "dash", ".ksh": "ksh" };

/** In the order in which ShellCheck looks for them. */
function* rcPaths(script: string): Generator<string> {
  for (const folder of foldersUp(dirname(script))) {
    yield* [".shellcheckrc", "shellcheckrc"].map((name) => join(folder, name));
  }
  yield join(homeDir(), ".shellcheckrc");
  yield join(runtime.env("XDG_CONFIG_HOME") || join(homeDir(), ".config"), "shellcheckrc");
}

export const help = "Baton's hooks start this themselves, where there is no shellcheck on PATH.";

export async function run([path = ""]: string[]): Promise<number> {
  const lines = (readText(path) ?? "").split("\n");
  const shebangLines = lines[0]?.startsWith("#!") ? 1 : 0;

  // The module reads no files. Each line of an rc file means the same as a directive at the top of the script.
  const rcPath = [...rcPaths(path)].find((candidate) => runtime.stat(candidate)?.isFile);
  const rc = (rcPath && readText(rcPath)) || "";
  const directives = (rc.match(/^[ \t]*(?:disable|enable|shell)=[^\r\n#]+/gm) ?? []).map(
    (line) => `# shellcheck ${line}`,
  );
  const script = lines.toSpliced(shebangLines, 0, ...directives).join("\n");

  const { NodeShellCheck } = await import(pathToFileURL(wasmModulePath()).href);
  const shellcheck = new NodeShellCheck(wasmPath("shellcheck.wasm"), wasmPath("shellcheck.mjs"));
  const shell = shebangLines ? undefined : DIALECTS[extname(path)];
  const findings: Finding[] = await shellcheck.lint(script, { severity: "warning", shell });

  const comments = findings.map(({ line, code, severity, message }) => ({
    line: line > shebangLines ? Math.max(1, line - directives.length) : line,
    code,
    level: severity,
    message,
  }));
  print(JSON.stringify({ comments }));
  return comments.length > 0 ? 1 : 0;
}
