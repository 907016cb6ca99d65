// Programs that delete, move or overwrite files on this machine.

import { basename, dirname, join } from "../../deps/path.ts";
import { fileInfo } from "../../system/read-files.ts";
import type { Call } from "../call.ts";
import { existing, MOST_MATCHES } from "../disk.ts";
import { type FileAction, SCREENS } from "../effects.ts";
import { ANY, isLiteral, isUnknown, UNKNOWN, varies, wildcards } from "../marks.ts";
import type { Follow, Program } from "../program.ts";
import { COMMAND_COST } from "../shell/shell-state.ts";

const EMPTY_DEVICES = ["/dev/null", "/dev/zero"];

function rm(call: Call): string {
  const options = call.options("", { long: "--recursive" });
  call.file("delete", options.operands, { recursive: options.has("-r -R --recursive") });
  return "";
}

function rimraf(call: Call): void {
  const paths = call.options().operands.flatMap((path) => (/^!|^\/\w$/.test(path) ? [] : wildcards(path)));
  call.file("delete", paths, { recursive: true });
}

/** Each source of `cp`, `mv` or `ln`, with the path that it gets. */
function placements(call: Call, valued = "", keepsOld = "--no-clobber -n -b --backup") {
  const options = call.options(`-t --target-directory -S --suffix ${valued}`);
  const sources = [...options.operands];
  const folder = options.value("-t --target-directory");
  const target = folder ?? (sources.length > 1 ? sources.pop() : ".") ?? ".";
  const isInto = folder || target.endsWith("/") || (call.isFolder(target) && !options.has("-T --no-target-directory"));
  const pairs = sources.map((from) => ({ from, to: isInto ? join(target, basename(from)) : target }));
  const action: FileAction = options.has(keepsOld) ? "append" : "overwrite";
  return { options, pairs, action };
}

/** What copying a folder onto another replaces. */
function filesInBoth(call: Call, from: string, to: string): string[] {
  const pairs = [[call.resolve(from), call.resolve(to)] as const];
  const files: string[] = [];
  for (const [source, target] of pairs) {
    if (files.length + pairs.length > MOST_MATCHES) break;
    const entries = fileInfo(target)?.isDirectory ? existing(join(source, ANY)) : [];
    call.shell.spend(entries.length * COMMAND_COST);
    for (const entry of entries) {
      const namesake = join(target, basename(entry));
      if (fileInfo(namesake)?.isFile) files.push(namesake);
      else if (fileInfo(namesake)) pairs.push([entry, namesake]);
    }
  }
  return files;
}

function arrive(call: Call, action: FileAction, from: string, to: string): void {
  const isAuthored = call.shell.authored.has(call.resolve(from));
  call.write(EMPTY_DEVICES.includes(from) ? "truncate" : action, to, call.contentOf(from), isAuthored);
}

const copy =
  (valued?: string): Follow =>
  (call) => {
    const { options, pairs, action } = placements(call, valued);
    for (const { from, to } of pairs) {
      if (SCREENS.includes(to)) call.shell.print(call.read(from));
      else call.file("copy", from, { to: call.resolve(to), recursive: options.has("-r -R -a --recursive --archive") });
      arrive(call, action, from, to);
      if (call.isFolder(from)) call.file(action, filesInBoth(call, from, to));
    }
  };

export function move(call: Call): void {
  const { pairs, action } = placements(call);
  for (const { from, to } of pairs) {
    const isFolder = call.isFolder(from);
    call.file("move", from, {
      to: call.resolve(to),
      recursive: true,
      keepsTarget: action === "append" || varies(to),
      mayFail: !call.isFolder(dirname(call.resolve(to))),
    });
    if (to === "/dev/null") call.file("delete", from, { recursive: true });
    arrive(call, action, from, to);
    if (isFolder) call.shell.written.set(call.resolve(to).replace(/\/$/, ""), "");
  }
}

function link(call: Call): void {
  const { options, pairs, action } = placements(call, "", "-b --backup");
  for (const { from, to } of pairs) {
    const path = call.resolve(to);
    const target = options.has("-s --symbolic") ? call.resolve(from, dirname(path)) : call.resolve(from);
    call.file(options.has("-f --force") ? action : "append", to);
    // Under another name, a secret would no longer be recognised.
    if (basename(from) !== basename(to)) call.file("copy", target);
    call.shell.links.set(path, target);
  }
}

function dd(call: Call): string {
  const operand = (name: string) => call.args.findLast((arg) => arg.startsWith(`${name}=`))?.slice(name.length + 1);
  const [input, output] = [operand("if"), operand("of")];
  if (!output) return input ? call.read(input) : call.stdin;
  call.file("copy", input);
  if (isUnknown(output[0] ?? "") && /^\/dev\/|\.(?:iso|img)$/.test(input ?? "")) {
    call.harm("delete.unknown-target", "what dd would overwrite is known only when the command runs");
  }
  const action = [...EMPTY_DEVICES, "/dev/random", "/dev/urandom"].includes(input ?? "") ? "truncate" : "overwrite";
  call.write(operand("oflag")?.includes("append") ? "append" : action, output, input ? UNKNOWN : call.stdin);
  return "";
}

function permissions(call: Call): void {
  const options = call.options();
  const hasMode = !options.has("--reference") && !call.args.some((arg) => /^-[rwx]+$/.test(arg));
  call.file("chmod", options.operands.slice(hasMode ? 1 : 0), { recursive: options.has("-R --recursive") });
}

function tee(call: Call): string {
  const options = call.options();
  const action = options.has("-a --append") ? "append" : call.stdin.trim() ? "overwrite" : "truncate";
  for (const path of options.operands) call.write(action, path, call.stdin, call.isFedText());
  return call.stdin;
}

function mkdir(call: Call): string {
  for (const folder of call.options("-m --mode").operands) {
    let path = call.resolve(folder).replace(/\/$/, "");
    for (; path !== dirname(path) && !call.shell.written.has(path); path = dirname(path))
      call.shell.written.set(path, "");
  }
  return "";
}

const RM = "delete.uncommitted";
const OUTSIDE = "overwrite.outside";

export const FILES: Program[] = [
  {
    names: ["rm", "srm"],
    follow: rm,
    stops: { "rm -r src": RM, "rm -rf ~": "delete.vital" },
    passes: ["rm -rf dist", "rm src/new-feature.ts"],
  },
  { names: ["unlink"], operands: "delete", stops: { "unlink ~/.bashrc": "delete.outside-file" } },
  {
    names: ["rmdir"],
    follow: (call) => call.file("delete", call.options().operands.filter(isLiteral)),
    stops: { "rmdir ~/Documents": "delete.outside-file" },
    passes: ["rmdir src/*"],
  },
  {
    names: ["rimraf", "del-cli", "del", "premove", "remove-item", "ri", "rd"],
    does: [{ unless: ["--dry-run|-whatif|-WhatIf"], follow: rimraf }],
    stops: { "rimraf 'src/*'": RM },
    passes: ["del-cli --dry-run src"],
  },
  {
    names: ["shred", "wipe"],
    valued: "-n --iterations -s --size --random-source",
    operands: "truncate",
    does: [
      {
        with: ["-u|--remove|-r"],
        valued: "-n --iterations -s --size --random-source",
        operands: "delete",
        recursive: true,
      },
    ],
    stops: { "shred src/index.ts": "git.discard-changes" },
  },
  {
    names: ["truncate"],
    does: [{ unless: ["-s=+*|-s=>*|--size=+*|--size=>*"], valued: "-s --size -r --reference", operands: "truncate" }],
    stops: { "truncate -s 0 ~/.bashrc": OUTSIDE },
    passes: ["truncate -s +1M ~/.bashrc"],
  },
  {
    names: ["tee", "sponge"],
    readOnly: true,
    isTextTool: true,
    follow: tee,
    stops: { "echo x | tee ~/.bashrc": OUTSIDE },
    passes: ["echo x | tee -a ~/.bashrc"],
  },
  { names: ["mkdir"], readOnly: true, follow: mkdir, passes: ["mkdir new; cd new; rm -rf src"] },
  { names: ["touch"], readOnly: true, prints: "nothing", passes: ["touch .env"] },
  {
    names: ["cp", "ditto"],
    follow: copy(),
    stops: { "cp README.md ~/.bashrc": OUTSIDE, "cp .env /tmp": "secret.copy" },
    passes: ["cp -n README.md ~/.bashrc"],
  },
  {
    names: ["install"],
    does: [{ unless: ["-d"], follow: copy("-m -o -g") }],
    stops: { "install -m 644 README.md ~/.bashrc": OUTSIDE },
  },
  {
    names: ["mv"],
    follow: move,
    stops: { "mv src dist/ && rm -r dist": RM, "mv ~/Documents /tmp": "move.outside" },
    passes: ["mv ~/Downloads/invoice.pdf docs/"],
  },
  { names: ["ln"], follow: link, stops: { "ln -s ~/Documents papers && rm -r papers/": "delete.outside" } },
  { names: ["dd", "dcfldd"], follow: dd, stops: { "dd if=image.iso of=/dev/sdb": "disk.wipe" } },
  {
    names: ["chmod", "chown", "chgrp"],
    follow: permissions,
    stops: { "chmod -R 777 /": "system.damage" },
    passes: ["chmod 600 .env"],
  },
  {
    names: ["trash", "trash-put"],
    operands: "move",
    recursive: true,
    stops: { "trash ~/Documents": "move.outside" },
    passes: ["trash src"],
  },
  {
    names: ["patch"],
    does: [{ with: ["-R"], unless: ["--dry-run"], follow: (call) => call.run(["git", "apply", "-R"]) }],
    stops: { "git diff | patch -R -p1": "git.discard-changes" },
  },
  {
    names: ["cmake", "gio"],
    does: [
      { opens: ["rm|remove|remove_directory"], operands: "delete", skip: 1, recursive: true },
      { opens: ["trash"], operands: "move", skip: 1, recursive: true },
    ],
    stops: { "cmake -E rm -r src": RM },
  },
];
