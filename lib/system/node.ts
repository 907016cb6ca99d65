// For Node, and for Bun, whose `node:fs` is as fast as its own calls.
import type { Stats } from "node:fs";
import { asOnDisk, textOfNames } from "./byte-names.ts";
import { before } from "./deadline.ts";
import { hasCode, unlessMissing, unlessUnreadable } from "./errors.ts";
import type { FileInfo, RunOptions, Runtime } from "./interface.ts";
import { noteInput } from "./jit.ts";

function describe(stats: Stats | undefined): FileInfo | undefined {
  return (
    stats && {
      size: stats.size,
      modifiedMs: stats.mtimeMs,
      changedMs: stats.ctimeMs,
      mode: stats.mode & 0o7777,
      inode: stats.ino,
      links: stats.nlink,
      owner: `${stats.uid}:${stats.gid}`,
      isExecutable: (stats.mode & 0o111) !== 0,
      createdMs: stats.birthtimeMs,
      isFile: stats.isFile(),
      isDirectory: stats.isDirectory(),
      isSymlink: stats.isSymbolicLink(),
    }
  );
}

function counted<T extends { length: number }>(input: T): T {
  noteInput(input.length);
  return input;
}

const outputOf = (bytes: Buffer, { printsNames }: RunOptions): string =>
  printsNames ? textOfNames(bytes) : bytes.toString();

const runAlongsideOnBun: Runtime["run"] = async (argv, options) => {
  const { cwd, env, timeoutMs } = options;
  const signal = AbortSignal.timeout(Math.ceil(timeoutMs));
  const child = Bun.spawn(argv, {
    cwd,
    env: { ...process.env, ...env },
    stderr: "pipe",
    signal,
    killSignal: "SIGKILL",
  });
  // A grandchild that holds the pipes open would keep these waiting.
  const result = await before(signal, Promise.all([child.stdout.bytes(), child.stderr.text(), child.exited]));
  if (!result) return { code: undefined, stdout: "", stderr: "" };
  return { code: child.exitCode ?? undefined, stdout: outputOf(Buffer.from(result[0]), options), stderr: result[1] };
};

// Bun's own calls spare it loading `node:child_process` and `node:crypto`. Blocking spares it the garbage collection
// that it makes at its first return to the event loop.
const runOnBun: Runtime["run"] = async (argv, options) => {
  if (options.overlaps) return runAlongsideOnBun(argv, options);
  const { cwd, env, timeoutMs } = options;
  const child = Bun.spawnSync(argv, {
    cwd,
    env: { ...process.env, ...env },
    timeout: timeoutMs,
    killSignal: "SIGKILL",
  });
  return {
    code: child.exitCode ?? undefined,
    stdout: outputOf(child.stdout, options),
    stderr: child.stderr.toString(),
  };
};

const runOnNode: Runtime["run"] = async ([program, ...args], options) => {
  const { cwd, env, timeoutMs } = options;
  const { status, stdout, stderr, error } = process.getBuiltinModule("node:child_process").spawnSync(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    maxBuffer: Number.POSITIVE_INFINITY,
    timeout: Math.ceil(timeoutMs),
    killSignal: "SIGKILL",
  });
  if (error && !hasCode(error, "ETIMEDOUT")) throw error;
  return { code: status ?? undefined, stdout: outputOf(stdout, options), stderr: stderr.toString() };
};

export function nodeRuntime(): Runtime {
  const isBun = typeof Bun !== "undefined";
  const fs = process.getBuiltinModule("node:fs");
  return {
    args: process.argv.slice(2),
    pid: process.pid,
    platform: process.platform,
    parentPid: () => process.ppid,
    env: (name) => process.env[name],
    environment: () => ({ ...process.env }) as Record<string, string>,
    setEnv(name, value) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    },
    cwd: () => process.cwd(),
    chdir: (path) => process.chdir(path),
    exit: (code) => process.exit(code),
    settle: async () => {},
    // Loading `node:tty` takes milliseconds, which a pipe or a file can be spared.
    isTerminal: (stream) =>
      fs.fstatSync(stream).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(stream),
    readStdin: () => counted(fs.readFileSync(0, "utf8")),
    writeStdout: (bytes) => fs.writeSync(1, bytes),
    sha256: async (data) =>
      isBun
        ? Bun.SHA256.hash(data, "hex")
        : process.getBuiltinModule("node:crypto").createHash("sha256").update(data).digest("hex"),
    readFile: (path) => counted(fs.readFileSync(path)),
    readText: (path) => counted(fs.readFileSync(path, "utf8")),
    writeFile: (path, data, mode, flag) => fs.writeFileSync(path, data, { mode, flag }),
    open(path) {
      const descriptor = fs.openSync(asOnDisk(path), "r");
      return {
        read: (into, position) => fs.readSync(descriptor, counted(into), 0, into.length, position),
        close: () => fs.closeSync(descriptor),
      };
    },
    stat: (path) => describe(unlessMissing(() => fs.statSync(asOnDisk(path), { throwIfNoEntry: false }))),
    lstat: (path) => describe(unlessMissing(() => fs.lstatSync(asOnDisk(path), { throwIfNoEntry: false }))),
    changedAt: (path) => unlessUnreadable(() => fs.lstatSync(asOnDisk(path)).ctimeMs),
    realPath: (path) => fs.realpathSync.native(path),
    list: (folder) => fs.readdirSync(folder),
    listExactly(folder) {
      const names = fs.readdirSync(asOnDisk(folder));
      const isMisread = names.some((name) => name.includes("\uFFFD"));
      return isMisread
        ? fs.readdirSync(asOnDisk(folder), "buffer").map((name) => textOfNames(Buffer.from(name)))
        : names;
    },
    entries: (folder) =>
      fs
        .readdirSync(folder, { withFileTypes: true })
        .map((entry) => ({ name: entry.name, isDirectory: entry.isDirectory() })),
    makeFolders: (path, mode) => void fs.mkdirSync(path, { recursive: true, mode }),
    rename: (from, to) => fs.renameSync(from, to),
    remove: (path) => fs.unlinkSync(path),
    removeTree: (path) => fs.rmSync(path, { recursive: true }),
    copyFile: (from, to) => fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE),
    hardLink: (existing, path) => fs.linkSync(existing, path),
    symlink: (target, path) => fs.symlinkSync(target, path),
    readLink: (path) => textOfNames(fs.readlinkSync(asOnDisk(path), "buffer")),
    setMode: (path, mode) => fs.chmodSync(path, mode),
    run: isBun ? runOnBun : runOnNode,
  };
}
