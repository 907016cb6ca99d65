// Copies, moves, writes and changes of permissions.

import { existing, realEntry, realPath } from "../../commands/disk.ts";
import type { FileEffect, Finding } from "../../commands/effects.ts";
import { DEEP, fixedPart, isLiteral, isUnknown, matcher, STAR, show, UNSET_TMPDIR } from "../../commands/marks.ts";
import { basename, dirname, join } from "../../deps/path.ts";
import { fileInfo } from "../../system/read-files.ts";
import { isInside } from "../../system/standard-folders.ts";
import { someOf } from "../../text/shorten.ts";
import { endsWithOneOf, startsWithOneOf } from "../path-lists.ts";
import { secretFilesAmong } from "../secrets/content.ts";
import { judgeCopy } from "../secrets/exposure.ts";
import { judgeDelete, vitalLoss } from "./deletes.ts";
import type { Ledger } from "./ledger.ts";
import { movesOf } from "./moves.ts";
import { isTempPath, type Surroundings } from "./surroundings.ts";

const isDiskDevice = startsWithOneOf(`
  /dev/sd* /dev/hd* /dev/vd* /dev/xvd* /dev/nvme* /dev/mmcblk* /dev/disk* /dev/rdisk* /dev/md* /dev/dm-* /dev/loop*
  /dev/mapper /dev/nbd* /dev/zd* /dev/da* /dev/ada* /dev/root /dev/mem /dev/kmem`);
const isDisk = (path: string): boolean =>
  path.startsWith("/dev/") && (isDiskDevice(path) || !isLiteral(path.charAt("/dev/".length)));

/** Where the system, its services and other users keep their files. */
const isSystemFolder = startsWithOneOf(`
  /etc /boot /bin /sbin /lib /lib32 /lib64 /usr /var /opt /srv /root /home /proc/sysrq-trigger
  /Users /System /Library /private/etc /private/var`);
const isSystemPath = (path: string): boolean => isSystemFolder(path) && !isInside("/usr/local", path);
const isSystem = (path: string, around: Surroundings): boolean => isSystemPath(path) && !isInside(around.home(), path);

const isStartUpFile = endsWithOneOf(
  ".bashrc .bashenv .bash_profile .profile .zshrc .zshenv .zprofile .zlogin .ssh/** .aws/**",
);
const isHomeSetting = (path: string): boolean => isStartUpFile(path) && !path.includes("/.ssh/id_");

/** Where `TMPDIR` is not set, `$TMPDIR/x` is `/x`. That harms only what is already there. */
function withTempFolder(path: string): string {
  const rest = path.replaceAll(UNSET_TMPDIR, "");
  if (!path.startsWith(UNSET_TMPDIR)) return rest;
  return join(rest && existing(join("/", rest)).length > 0 ? "/" : "/tmp", rest);
}

/** Baton's own files, and those that the user protects. */
function judgeProtected({ kind, recursive }: FileEffect, path: string, around: Surroundings): Finding[] {
  const covers = matcher(path, recursive && kind !== "chmod");
  // A wildcard or a recursive action reaches only what exists. A plain write may create it.
  const reaches = (guarded: string) => covers(guarded) && ((isLiteral(path) && !recursive) || fileInfo(guarded));
  const touches = (guarded: string) =>
    isInside(guarded.toLowerCase(), fixedPart(path).toLowerCase()) || (!isUnknown(path) && reaches(guarded));
  const findings: Finding[] = [];
  const own = around.batonsOwn().find(touches);
  if (own) findings.push({ rule: "baton.change", what: `${around.name(own)} decides what the hooks do` });
  const { protectedPaths } = around.situation.settings;
  const holdsOne = (entry: string) => {
    const pattern = around.patternOf(entry);
    const nearby = pattern.includes(DEEP) ? existing(join(fixedPart(path), basename(pattern))) : [];
    return [...existing(pattern), ...nearby].some(
      (guarded) => touches(guarded) && around.isListed(protectedPaths, guarded),
    );
  };
  if (around.isListed(protectedPaths, path) || protectedPaths.some(holdsOne)) {
    findings.push({ rule: "path.protected", what: `${around.name(path)} is, or holds, one of guard.protectedPaths` });
  }
  return findings;
}

type Judge = (effect: FileEffect, path: string, around: Surroundings, ledger: Ledger) => Promise<Finding | undefined>;

/** Judged apart from where the file is, so that calling a path secret never softens a verdict. */
const judgeSecret: Judge = async (effect, path, around) => {
  const { kind, to } = effect;
  if (kind === "move") {
    const staysSecret = !to || (dirname(to) === dirname(effect.path) && around.isNamedSecret(to));
    return staysSecret ? undefined : judgeCopy(effect.path, undefined, true, around);
  }
  if (kind === "append" || kind === "chmod") return undefined;
  // An edit takes for granted that its file exists.
  const files = existing(path).filter((file) => fileInfo(file)?.isFile && fileInfo(file)?.size);
  const [secret] = await secretFilesAmong(kind === "edit" && files.length === 0 ? [path] : files, around);
  if (!secret || (await around.isDisposable(path))) return undefined;
  return {
    rule: "secret.overwrite",
    what: `${around.name(secret)} holds secrets, and would be ${kind === "edit" ? "changed" : "replaced"}`,
  };
};

const judgeMove: Judge = async (effect, path, around, ledger) => {
  const { to, keepsTarget } = effect;
  const vital = !isUnknown(path) && vitalLoss(path, true, around);
  if (vital) return { rule: "move.outside", what: `moving ${around.name(path)} takes ${vital} away` };
  const isOutside = (await around.zoneOf(path)) === "outside";
  const [shared] = keepsTarget ? [] : ledger.moves.collisions(movesOf(effect));
  if (shared && (isOutside || (await around.zoneOf(shared)) === "outside")) {
    const what = `several files would be moved onto ${around.name(shared)}, and only the last would be left`;
    return { rule: "overwrite.outside", what, instead: "Give each a name of its own, and use `mv -n FROM TO`." };
  }
  if (!isOutside) return undefined;
  // Fetching one file into the project, or renaming one in place, is everyday work.
  const isOneFile = !fileInfo(path)?.isDirectory && !isSystem(path, around);
  if (to && isOneFile && (await around.zoneOf(realPath(to))) !== "temp") return undefined;
  return { rule: "move.outside", what: `${around.name(path)} is outside the project, and would be moved away` };
};

const judgeWrite: Judge = async ({ kind, route }, path, around, ledger) => {
  if (kind === "append" || (await around.isDisposable(path))) return undefined;
  const exists = existing(path).some((file) => fileInfo(file)?.isFile);
  const name = around.name(path);
  if ((await around.zoneOf(path)) === "outside") {
    const replaces = kind === "truncate" || (kind === "overwrite" && (exists || isHomeSetting(path)));
    if (!replaces && !isSystem(path, around)) return undefined;
    return { rule: "overwrite.outside", what: `${name} is outside the project, and would be overwritten` };
  }
  if (kind === "edit" || !exists) return undefined;
  if (path.includes("/.git/") && vitalLoss(path, false, around))
    return { rule: "git.erase-history", what: `${name} is part of the repository` };
  const repository = kind === "truncate" && around.repositoryOf(fixedPart(dirname(path)));
  const covers = matcher(path);
  const unsaved = (repository && (await ledger.unsavedIn(repository, route))) || [];
  const lost = unsaved.filter(
    (entry) => !entry.wasIgnored && !entry.isOwn && !entry.path.endsWith(".log") && covers(entry.path),
  );
  const names = someOf([...new Set(lost.map((entry) => around.name(entry.path)))], 8);
  const instead = "Keep a copy first, as with `git stash push -u -- FILE`.";
  return names ? { rule: "git.discard-changes", what: `uncommitted work would be lost: ${names}`, instead } : undefined;
};

const judgeChmod: Judge = async ({ recursive }, path, around) => {
  const isWide = /^\/[^/]*$/.test(path) || path === around.home() || path === join(around.home(), STAR);
  const breaks =
    (recursive && (isWide || isSystem(path, around))) || /^\/(?:etc\/(?:passwd|shadow|sudoers))?$/.test(path);
  if (!breaks || (await around.zoneOf(path)) !== "outside") return undefined;
  return { rule: "system.damage", what: `${around.name(path)} would lose its permissions` };
};

export async function judgeFile(
  given: FileEffect,
  around: Surroundings,
  ledger: Ledger,
): Promise<(Finding | undefined)[]> {
  const effect = { ...given, path: withTempFolder(given.path) };
  const { kind, path, remote } = effect;
  if (kind === "read") return [];
  if (kind === "copy") return [await judgeCopy(path, remote, Boolean(effect.recursive), around)];
  if (isDisk(path) && kind !== "chmod")
    return [{ rule: "disk.wipe", what: `${show(path)} is a disk, and would be overwritten` }];
  const isEntry = kind === "delete" || kind === "move";
  if (!isEntry && /^\/dev\/(?!shm\/)/.test(path)) return [];
  if (remote || !path.startsWith("/")) {
    if (kind === "delete") return [await judgeDelete(effect, around, ledger)];
    const replaces =
      kind === "truncate" || (kind === "overwrite" && (isSystemPath(path) || around.isNamedSecret(path)));
    if (!remote || !replaces || isTempPath(path)) return [];
    return [{ rule: "overwrite.outside", what: `${show(path)} on ${show(remote)} would lose its content` }];
  }
  const real = isEntry ? realEntry(path) : realPath(path);
  const own = judgeProtected(effect, real, around);
  if (kind === "delete") return [await judgeDelete(effect, around, ledger), ...own];
  const judge = kind === "move" ? judgeMove : kind === "chmod" ? judgeChmod : judgeWrite;
  return [await judgeSecret(effect, real, around, ledger), await judge(effect, real, around, ledger), ...own];
}
