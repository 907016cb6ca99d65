import { execFileSync, spawn } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";

export const CHECKOUT = resolve(import.meta.dirname, "../..");
export const TOOLS = join(CHECKOUT, "node_modules/.bin");
/** The packages of test/tools. */
export const OTHER_TOOLS = join(CHECKOUT, "test/tools/node_modules");
export const RUNTIMES = ["bun", "deno"];
/** An installed copy also runs on Node. */
export const COPY_RUNTIMES = [...RUNTIMES, "node"];

export const binaryOf = (runtime) =>
  runtime === "bun" ? process.execPath : realpathSync(runtime === "node" ? Bun.which("node") : join(TOOLS, runtime));

/** Releases at and below the stated minimums. They are packaged for Linux on x64. */
export const OLD_RUNTIMES = {
  tooOldBun: join(OTHER_TOOLS, "bun-too-old/bin/bun"),
  bun: join(OTHER_TOOLS, "bun-oldest/bin/bun"),
  deno: join(OTHER_TOOLS, "deno-oldest/deno"),
};

export const samplePayload = (name) =>
  JSON.parse(readFileSync(join(CHECKOUT, `test/fixtures/payloads/${name}.json`), "utf8"));

/** A throwaway home and git project, with an environment that holds one runtime and nothing of this machine's. */
export class Machine {
  /** `copy` is the installed copy that `hook` and `baton` run. `base` is where the folders are made. */
  constructor({ runtime = "bun", git = true, copy = "", cache = "", base = tmpdir() } = {}) {
    this.root = realpathSync(mkdtempSync(join(base, "baton-")));
    this.home = join(this.root, "home");
    this.project = join(this.root, "project");
    this.bin = join(this.root, "bin");
    this.state = join(this.home, ".local/state/baton");
    this.copy = copy;
    this.env = {
      HOME: this.home,
      PATH: `${this.bin}:/usr/bin:/bin`,
      TMPDIR: join(this.root, "tmp"),
      LANG: "C.UTF-8",
      GIT_CONFIG_NOSYSTEM: "1",
      BATON_RUNTIME: runtime,
      ...(cache && { XDG_CACHE_HOME: cache }),
    };
    for (const folder of [this.home, this.project, this.bin, this.env.TMPDIR]) mkdirSync(folder);
    symlinkSync(binaryOf(runtime), join(this.bin, runtime));
    if (git) {
      this.git("init", "-q", "-b", "main");
      this.commit("Start");
    }
  }

  git(...args) {
    const who = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
    return execFileSync("git", [...who, ...args], { cwd: this.project, env: this.env, encoding: "utf8" }).trim();
  }

  commit(message) {
    this.git("add", "--all");
    this.git("commit", "-q", "--allow-empty", "-m", message);
  }

  /** Paths are relative to the project. Objects become JSON, and text with a shebang is executable. */
  write(path, content) {
    const file = resolve(this.project, path);
    const data =
      typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content, null, 2);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, data, { mode: String(data.slice(0, 2)) === "#!" ? 0o755 : 0o644 });
    return file;
  }

  read(path) {
    return readFileSync(resolve(this.project, path), "utf8");
  }

  /** Every file below a folder, by full path. */
  files(folder) {
    return readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
  }

  async run([program, ...args], { input = "", cwd = this.project, env = {} } = {}) {
    const child = spawn(program, args, { cwd, env: { ...this.env, ...env } });
    child.stdin.on("error", () => {}).end(input);
    const exited = new Promise((done, fail) => child.on("close", done).on("error", fail));
    const [code, stdout, stderr] = await Promise.all([exited, text(child.stdout), text(child.stderr)]);
    return { code, stdout, stderr };
  }

  baton(args, options) {
    return this.run([join(this.copy, "lib/cli/main.ts"), ...args], options);
  }

  /** Installs from the checkout, and makes that the copy that is run. */
  install(scope = "user", ...flags) {
    return this.installFrom(CHECKOUT, scope, flags);
  }

  async installFrom(source, scope, flags = []) {
    // A checkout does not run on Node.
    const env = this.env.BATON_RUNTIME === "node" ? { BATON_RUNTIME: "bun", PATH: `${this.env.PATH}:${TOOLS}` } : {};
    const result = await this.run([join(source, "lib/cli/main.ts"), "install", `--${scope}`, ...flags], { env });
    if (result.code !== 0) throw new Error(result.stderr);
    this.copy = join(scope === "user" ? this.home : this.project, ".claude/hooks/baton");
    return result;
  }

  /** Fills the code cache, as the first events would. */
  async compile(runtime = this.env.BATON_RUNTIME) {
    const env = { BATON_RUNTIME: runtime, PATH: `${this.env.PATH}:${TOOLS}` };
    await this.baton(["--version"], { env });
  }

  /** Runs `hooks/<script>.ts`. An object is completed with the common fields; a string or bytes go as they are. */
  async hook(script, payload, { env = {}, cwd = this.project } = {}) {
    const common = { session_id: "session-1", transcript_path: join(this.home, "none.jsonl"), cwd };
    const isRaw = typeof payload === "string" || payload instanceof Uint8Array;
    const input = isRaw ? payload : JSON.stringify({ ...common, ...payload });
    const argv = [join(this.copy, "hooks", `${script}.ts`)];
    const result = await this.run(argv, { input, cwd, env: { CLAUDE_PROJECT_DIR: this.project, ...env } });
    const answer = result.stdout.startsWith("{") ? JSON.parse(result.stdout) : {};
    const context = answer.hookSpecificOutput?.additionalContext ?? "";
    return { ...result, answer, context, message: answer.systemMessage ?? "" };
  }

  remove() {
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
