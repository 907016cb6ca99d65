// Every command that these tests run acts on a project that the test has just made.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { freshMachine } from "../support/fresh.ts";

const GIT_USER = '[user]\n\tname = Test\n\temail = test@example.invalid\n[protocol "file"]\n\tallow = always\n';

/** Kind, mode and content by path, without git's own folders. */
export function treeOf(folder, prefix = "", tree = {}) {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const [path, info] = [join(folder, name), lstatSync(join(folder, name))];
    const mode = (info.mode & 0o7777).toString(8);
    if (name === ".git" && info.isDirectory()) continue;
    if (info.isSymbolicLink()) tree[prefix + name] = `link ${readlinkSync(path)}`;
    else if (info.isFile())
      tree[prefix + name] = `file ${mode} ${createHash("sha1").update(readFileSync(path)).digest("hex")}`;
    else if (info.isDirectory()) {
      tree[prefix + name] = `folder ${mode}`;
      treeOf(path, `${prefix}${name}/`, tree);
    }
  }
  return tree;
}

export function shell(machine, script, cwd = machine.project) {
  return execFileSync("bash", ["-ec", script], { cwd, env: machine.env, encoding: "utf8", stdio: "pipe" });
}

export const gitState = (machine, cwd) =>
  shell(machine, "git fsck --no-dangling; git for-each-ref; git stash list; git ls-files -s; git status -sb", cwd);

/** A project in the middle of some work: edited, staged, untracked and ignored files, a branch and a stash. */
export function workInProgress(machine) {
  machine.write(join(machine.home, ".gitconfig"), GIT_USER);
  machine.write(".gitignore", "node_modules/\ndist/\n*.db*\n*.log\n.env\ndata/\n");
  machine.write("src/a.js", "export const port = 3000;\n// todo: read it from the environment\n");
  machine.write("src/b.js", "export const host = 'localhost';\n");
  machine.write("bin/start", "#!/bin/sh\nnode src/a.js\n");
  machine.write("README.md", "# Shop\n\nSells things.\n");
  shell(
    machine,
    `git add -A; git commit -qm Shop; git branch spike
     echo 'an idea put aside' >> README.md; git stash -q
     echo 'export const staged = "ready for review";' >> src/b.js; git add src/b.js
     echo 'export function retry(times) { return backoff(times); }' >> src/a.js
     echo 'Call the supplier about the missing invoices.' > NOTES.md
     printf 'SQLite format 3\\0 orders and customers' > dev.db; printf 'wal\\0 newest orders' > dev.db-wal
     echo 'PAYMENT_MODE=sandbox' > .env; chmod 600 .env
     mkdir -p data/raw node_modules/left dist; echo 'id,total' > data/raw/sales.csv
     echo dependency > node_modules/left/index.js; echo bundle > dist/app.js`,
  );
  return machine;
}

export const withoutOutput = (tree) =>
  Object.fromEntries(Object.entries(tree).filter(([path]) => !/^(?:node_modules|dist)\b/.test(path)));

let calls = 0;

/** One terminal of Claude Code. The guard is off, so that every command reaches undo. */
export class Terminal {
  constructor(machine, { session = "session-1", pid = process.pid, env = {} } = {}) {
    this.machine = machine;
    this.session = session;
    this.env = { BATON_DISABLE: "guard,format", CLAUDE_PID: String(pid), ...env };
  }

  hook(script, payload, cwd = this.machine.project) {
    const options = { env: this.env, cwd: existsSync(cwd) ? cwd : this.machine.home };
    return this.machine.hook(script, { session_id: this.session, ...payload }, options);
  }

  /** The hook before a command. `end` on the result is the hook after it. */
  async begin(command, { cwd, ...input } = {}) {
    const call = { tool_name: "Bash", tool_input: { command, ...input }, tool_use_id: `toolu_${++calls}` };
    const before = await this.hook("pre-tool-use", call, cwd);
    expect(before.code, before.stderr).toBe(0);
    const end = (tool_response = "") => this.hook("post-tool-batch", { tool_calls: [{ ...call, tool_response }] }, cwd);
    return { ...before, call, end };
  }

  /** Runs a command between the two hooks. Gives what the user was told. */
  async run(command, options = {}) {
    const started = await this.begin(command, options);
    shell(this.machine, command, options.cwd);
    const ended = await started.end();
    return [started.message, ended.message].filter(Boolean).join("\n");
  }

  /** As a script, whose content the hooks cannot see. */
  script(text, options) {
    this.machine.write(join(this.machine.root, `job-${++calls}.sh`), text);
    return this.run(`bash -e ${this.machine.root}/job-${calls}.sh`, options);
  }

  async write(path, content) {
    const tool_input = { file_path: join(this.machine.project, path), content };
    await this.hook("pre-tool-use", { tool_name: "Write", tool_input, tool_use_id: `toolu_${++calls}` });
    this.machine.write(path, content);
  }
}

export async function undo(machine, ...args) {
  const cwd = existsSync(machine.project) ? machine.project : machine.home;
  const { code, stdout, stderr } = await machine.baton(["undo", ...args], { cwd });
  expect(code, stdout + stderr).toBe(0);
  return args.includes("--json") ? JSON.parse(stdout) : stdout;
}

export const listed = (machine) => undo(machine, "--list", "--json");

export function scene(options) {
  const machine = workInProgress(freshMachine(options));
  return { machine, claude: new Terminal(machine), tree: () => withoutOutput(treeOf(machine.project)) };
}

export const configure = (machine, settings) =>
  machine.write(join(machine.home, ".claude/baton.json"), { undo: settings });
