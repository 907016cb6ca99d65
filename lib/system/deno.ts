import { hexDigest } from "../text/hash.ts";
import { before } from "./deadline.ts";
import { unlessUnreadable } from "./errors.ts";
import type { FileInfo, RunOptions, Runtime } from "./interface.ts";

/** Deno cuts ctime to the second. After a plain write the mtime has the rest; otherwise the later end is taken. */
function changedMsOf({ mtime, ctime }: Deno.FileInfo): number {
  const modifiedMs = mtime?.getTime() ?? 0;
  const second = ctime?.getTime() ?? 0;
  return modifiedMs - (modifiedMs % 1000) === second ? modifiedMs : second + 999;
}

function describe(look: (path: string) => Deno.FileInfo, path: string): FileInfo | undefined {
  // Deno throws for a missing file, and the stack would cost more than the call.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    const info = look(path);
    const { size, mtime, birthtime, mode, ino, nlink, uid, gid, isFile, isDirectory, isSymlink } = info;
    const times = { modifiedMs: mtime?.getTime() ?? 0, changedMs: changedMsOf(info) };
    const createdMs = birthtime?.getTime() ?? 0;
    const identity = { mode: (mode ?? 0) & 0o7777, inode: ino ?? 0, links: nlink ?? 1, owner: `${uid}:${gid}` };
    const isExecutable = (identity.mode & 0o111) !== 0;
    return { size, ...times, createdMs, ...identity, isExecutable, isFile, isDirectory, isSymlink };
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) return undefined;
    throw error;
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** Deno can take a variable out only by starting from none. */
export function denoEnvironment(changes: RunOptions["env"] = {}): Pick<Deno.CommandOptions, "env" | "clearEnv"> {
  const clearEnv = Object.keys(changes).some((name) => changes[name] === undefined && Deno.env.has(name));
  const all = Object.entries({ ...(clearEnv && Deno.env.toObject()), ...changes });
  return {
    clearEnv,
    env: Object.fromEntries(all.filter((entry): entry is [string, string] => entry[1] !== undefined)),
  };
}

const list = (folder: string): string[] => Array.from(Deno.readDirSync(folder), (entry) => entry.name);

export function denoRuntime(): Runtime {
  const decoder = new TextDecoder();
  return {
    args: Deno.args,
    pid: Deno.pid,
    platform: Deno.build.os,
    parentPid: () => Deno.ppid,
    env: (name) => Deno.env.get(name),
    environment: () => Deno.env.toObject(),
    setEnv: (name, value) => (value === undefined ? Deno.env.delete(name) : Deno.env.set(name, value)),
    cwd: Deno.cwd,
    chdir: Deno.chdir,
    exit: Deno.exit,
    // Deno stores it when the event loop turns.
    settle: () => Deno.lstat("/"),
    isTerminal: (stream) => ([Deno.stdin, Deno.stdout, Deno.stderr] as const)[stream].isTerminal(),
    readStdin() {
      const buffer = new Uint8Array(1 << 16);
      let text = "";
      for (let size = Deno.stdin.readSync(buffer); size; size = Deno.stdin.readSync(buffer)) {
        text += decoder.decode(buffer.subarray(0, size), { stream: true });
      }
      return text + decoder.decode();
    },
    writeStdout: (bytes) => Deno.stdout.writeSync(bytes),
    sha256: (data) => hexDigest("SHA-256", typeof data === "string" ? new TextEncoder().encode(data) : data),
    readFile: Deno.readFileSync,
    readText: Deno.readTextFileSync,
    writeFile(path, data, mode, flag) {
      const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
      // Unlike `writeFileSync`, this leaves the mode of a file that exists.
      const how = flag === "a" ? { append: true } : { write: true, truncate: true, createNew: flag === "wx" };
      const file = Deno.openSync(path, { ...how, create: true, mode });
      try {
        for (let written = 0; written < bytes.length; ) written += file.writeSync(bytes.subarray(written));
      } finally {
        file.close();
      }
    },
    open(path) {
      const file = Deno.openSync(path);
      return {
        read(into, position) {
          file.seekSync(position, Deno.SeekMode.Start);
          return file.readSync(into) ?? 0;
        },
        close: () => file.close(),
      };
    },
    stat: (path) => describe(Deno.statSync, path),
    lstat: (path) => describe(Deno.lstatSync, path),
    changedAt: (path) => unlessUnreadable(() => changedMsOf(Deno.lstatSync(path))),
    realPath: Deno.realPathSync,
    list,
    listExactly: list,
    entries: (folder) => Array.from(Deno.readDirSync(folder)),
    makeFolders: (path, mode) => Deno.mkdirSync(path, { recursive: true, mode }),
    rename: Deno.renameSync,
    remove: Deno.removeSync,
    removeTree: (path) => Deno.removeSync(path, { recursive: true }),
    copyFile: Deno.copyFileSync,
    hardLink: Deno.linkSync,
    symlink: Deno.symlinkSync,
    readLink: Deno.readLinkSync,
    setMode: Deno.chmodSync,
    async run([program, ...args], { cwd, env, timeoutMs }) {
      const signal = AbortSignal.timeout(timeoutMs);
      const finished = new Deno.Command(program, {
        args,
        cwd,
        ...denoEnvironment(env),
        stdin: "null",
        signal,
      }).output();
      // A grandchild that holds the pipes open would keep `finished` waiting.
      const result = await before(signal, finished);
      if (!result) return { code: undefined, stdout: "", stderr: "" };
      const code = result.signal ? undefined : result.code;
      return { code, stdout: decoder.decode(result.stdout), stderr: decoder.decode(result.stderr) };
    },
  };
}
