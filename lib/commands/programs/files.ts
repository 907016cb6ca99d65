// Programs that delete, move or overwrite files on this machine.
import { basename, dirname, join } from "../../deps/path.ts";
import { existing, infoOf } from "../disk.ts";
import type { FileAction } from "../effects.ts";
import { ANY, isLiteral, isUnknown, UNKNOWN, wildcards } from "../marks.ts";
import { COMMAND_COST } from "../shell/state.ts";
import type { Call, Programs } from "./call.ts";

function rm(call: Call): string {
  const options = call.options("", { long: "--recursive" });
  call.file("delete", options.operands, { recursive: options.has("-r -R --recursive") });
  return "";
}

/** `cp`, `mv`, `install` and `ln`: each source with the path that it gets. */
function placements(call: Call) {
  const options = call.options(`-t --target-directory -S --suffix${call.name === "install" ? " -m -o -g" : ""}`);
  const sources = [...options.operands];
  const folder = options.value("-t --target-directory");
  const target = folder ?? (sources.length > 1 ? sources.pop() : ".") ?? ".";
  const isInto = folder || target.endsWith("/") || (call.isFolder(target) && !options.has("-T --no-target-directory"));
  const pairs = sources.map((from) => ({ from, to: isInto ? join(target, basename(from)) : target }));
  const keepsOld = options.has("--no-clobber -b --backup") || (call.name !== "ln" && options.has("-n"));
  return { options, pairs, action: (keepsOld ? "append" : "overwrite") as FileAction };
}

/** What copying a folder onto another replaces, at their top. */
function filesInBoth(call: Call, from: string, to: string): string[] {
  const targets = existing(join(call.resolve(from), ANY)).map((entry) => join(call.resolve(to), basename(entry)));
  call.shell.spend(targets.length * COMMAND_COST);
  return targets.filter((target) => infoOf(target)?.isFile);
}

function copy(call: Call): void {
  const { options, pairs, action } = placements(call);
  if (call.name === "install" && options.has("-d")) return;
  for (const { from, to } of pairs) {
    const kind = /^\/dev\/(?:stdout|stderr|tty)$/.test(to) ? "read" : "copy";
    if (call.name === "mv") call.file("move", from, { to: call.resolve(to), recursive: true });
    else call.file(kind, from, { recursive: options.has("-r -R -a --recursive --archive") });
    if (call.name === "mv" && to === "/dev/null") call.file("delete", from, { recursive: true });
    call.write(/^\/dev\/(?:null|zero)$/.test(from) ? "truncate" : action, to, call.contentOf(from));
    if (call.name !== "mv" && call.isFolder(from)) call.file(action, filesInBoth(call, from, to));
  }
}

function link(call: Call): void {
  const { options, pairs, action } = placements(call);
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
  const action = /^\/dev\/(?:null|zero|u?random)$/.test(input ?? "") ? "truncate" : "overwrite";
  call.write(operand("oflag")?.includes("append") ? "append" : action, output, input ? UNKNOWN : call.stdin);
  return "";
}

function permissions(call: Call): void {
  const options = call.options();
  const hasMode = !options.has("--reference") && !call.args.some((arg) => /^-[rwx]+$/.test(arg));
  call.file("chmod", options.operands.slice(hasMode ? 1 : 0), { recursive: options.has("-R --recursive") });
}

function tar(call: Call): string | undefined {
  const [first = "", ...rest] = call.args;
  // In the old style, the letters come first and their values follow.
  if (/^[a-zA-Z]+$/.test(first)) return call.run(["tar", `-${first.replace(/f(.*)/, "$1f")}`, ...rest]);
  const options = call.options("-f --file -C --directory --exclude -X -T --files-from -I --transform");
  const folder = call.resolve(options.value("-C --directory") ?? ".");
  if (!options.has("-c --create -r --append -u --update")) return undefined;
  const members = options.operands.map((member) => call.resolve(member, folder));
  call.file("copy", members, { recursive: true });
  if (options.has("--remove-files")) call.file("delete", members, { recursive: true });
  return call.file(options.has("-c --create") ? "overwrite" : "append", options.value("-f --file"));
}

function zip(call: Call): void {
  const excludes = call.args.findIndex((arg) => arg === "-x" || arg === "--exclude");
  const [archive, ...members] = call.args
    .slice(0, excludes < 0 ? undefined : excludes)
    .filter((arg) => !arg.startsWith("-"));
  const is7z = call.name !== "zip";
  if (is7z && archive !== "a" && archive !== "u") return;
  call.file("copy", members.slice(is7z ? 1 : 0), { recursive: true });
  if (is7z ? call.args.includes("-sdel") : call.options().has("-m --move"))
    call.file("delete", members, { recursive: true });
}

export const FILES: Programs = {
  "rm srm": rm,
  unlink: (call) => call.file("delete", call.options().operands),
  rmdir: (call) => call.file("delete", call.options().operands.filter(isLiteral)),
  "rimraf del-cli del premove remove-item ri rd": (call) => {
    const paths = call.options().operands.flatMap((path) => (/^!|^\/\w$/.test(path) ? [] : wildcards(path)));
    if (!call.args.some((arg) => /^-(?:-dry-run|whatif)$/i.test(arg))) call.file("delete", paths, { recursive: true });
  },
  "shred wipe": (call) => {
    const options = call.options("-n --iterations -s --size --random-source");
    call.file("truncate", options.operands);
    if (options.has("-u --remove -r")) call.file("delete", options.operands, { recursive: options.has("-r") });
  },
  truncate(call) {
    const options = call.options("-s --size -r --reference");
    call.file(/^[+>]/.test(options.value("-s --size") ?? "") ? "append" : "truncate", options.operands);
  },
  "tee sponge": (call) => {
    const options = call.options();
    const action = options.has("-a --append") ? "append" : call.stdin.trim() ? "overwrite" : "truncate";
    for (const path of options.operands) call.write(action, path, call.stdin);
    return call.stdin;
  },
  mkdir(call) {
    for (const folder of call.options("-m --mode").operands) {
      let path = call.resolve(folder).replace(/\/$/, "");
      for (; path !== dirname(path) && !call.shell.written.has(path); path = dirname(path))
        call.shell.written.set(path, "");
    }
    return "";
  },
  "cp mv install ditto": copy,
  ln: link,
  "dd dcfldd": dd,
  "chmod chown chgrp": permissions,
  "tar bsdtar gtar": tar,
  "zip 7z 7za 7zz": zip,
  "trash trash-put": (call) => call.file("move", call.options().operands, { recursive: true }),
  "ssh-keygen": (call) => {
    const options = call.options("-f -t -N -C -b -P -R -F -E -m");
    if (!options.has("-l -y -R -F -e -B -L -Y -s -i")) call.file("overwrite", options.value("-f"));
  },
  patch: (call) =>
    call.options().has("--dry-run") || !call.args.includes("-R") ? undefined : call.run(["git", "apply", "-R"]),
  "cmake gio"(call) {
    const [action = "", ...rest] = call.args.slice(call.args[0] === "-E" ? 1 : 0);
    if (/^(?:rm|remove|remove_directory|trash)$/.test(action))
      call.run([action === "trash" ? action : "rimraf", ...rest]);
  },
};
