// What Baton needs of the operating system, as types. `runtime.ts` picks the implementation.

export interface FileInfo {
  size: number;
  modifiedMs: number;
  /** 0 where the file system does not record it. */
  createdMs: number;
  /** The ctime. */
  changedMs: number;
  /** The permission bits. */
  mode: number;
  inode: number;
  /** How many hard links the file has. */
  links: number;
  /** The ids of its user and group, for comparing. */
  owner: string;
  isExecutable: boolean;
  isFile: boolean;
  isDirectory: boolean;
  isSymlink: boolean;
}

export interface OpenFile {
  /** Returns how many bytes were read; 0 at the end of the file. */
  read(into: Uint8Array, position: number): number;
  close(): void;
}

export interface RunOptions {
  cwd?: string;
  /** Laid over this process's environment. Undefined takes a variable out. */
  env?: Record<string, string | undefined>;
  timeoutMs: number;
  /** The caller has work to do meanwhile. Otherwise a runtime may block, which is cheaper. */
  overlaps?: boolean;
  /** Its output has names of files, which must keep their bytes. See `byte-names.ts`. */
  printsNames?: boolean;
}

export interface RunResult {
  /** Undefined when the program was killed, as at the timeout. */
  code: number | undefined;
  stdout: string;
  stderr: string;
}

/**
 * What hooks need of the operating system. Deno takes longer to load `node:fs` or `process` than to start,
 * so each runtime answers through its own calls. Errors carry the usual `code`, such as `ENOENT`.
 */
export interface Runtime {
  args: string[];
  pid: number;
  platform: string;
  parentPid(): number;
  env(name: string): string | undefined;
  environment(): Record<string, string>;
  /** Undefined takes the variable out. */
  setEnv(name: string, value: string | undefined): void;
  cwd(): string;
  chdir(path: string): void;
  exit(code: number): never;
  /** Lets the runtime store the code cache of what has been loaded, which `exit` would cut short. */
  settle(): Promise<unknown>;
  /** Of stdin, stdout or stderr. */
  isTerminal(stream: 0 | 1 | 2): boolean;
  readStdin(): string;
  /** Returns how many bytes stdout took. */
  writeStdout(bytes: Uint8Array): number;
  /** In hex. */
  sha256(data: string | Uint8Array): Promise<string>;
  readFile(path: string): Uint8Array;
  /** As UTF-8, with its BOM. */
  readText(path: string): string;
  writeFile(path: string, data: string | Uint8Array, mode: number, flag: "w" | "a" | "wx"): void;
  open(path: string): OpenFile;
  stat(path: string): FileInfo | undefined;
  lstat(path: string): FileInfo | undefined;
  /** The `changedMs` of `lstat`, in less time. Undefined when the path cannot be looked at. */
  changedAt(path: string): number | undefined;
  realPath(path: string): string;
  list(folder: string): string[];
  /** Like `list`, but a name that is not UTF-8 is given so that `stat`, `lstat`, `open` and `readLink` find it. */
  listExactly(folder: string): string[];
  /** Links to folders are not folders. */
  entries(folder: string): { name: string; isDirectory: boolean }[];
  makeFolders(path: string, mode: number): void;
  rename(from: string, to: string): void;
  remove(path: string): void;
  /** With all that it holds. Links are not followed. */
  removeTree(path: string): void;
  copyFile(from: string, to: string): void;
  hardLink(existing: string, path: string): void;
  symlink(target: string, path: string): void;
  readLink(path: string): string;
  setMode(path: string, mode: number): void;
  /** Runs a short program to its end. Throws `ENOENT` when there is no such program. */
  run(argv: [string, ...string[]], options: RunOptions): Promise<RunResult>;
}
