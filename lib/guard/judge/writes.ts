// Copies, moves, writes and changes of permissions.

import { existing, realEntry } from "../../commands/disk.ts";
import type { FileEffect, Finding } from "../../commands/effects.ts";
import { DEEP, fixedPart, isLiteral, isUnknown, matcher, STAR, show, UNSET_TMPDIR } from "../../commands/marks.ts";
import { basename, dirname, join } from "../../deps/path.ts";
import { fileInfo } from "../../system/read-files.ts";
import { isInside } from "../../system/standard-folders.ts";
import { endsWithOneOf, startsWithOneOf } from "../../text/path-lists.ts";
import { secretFilesAmong } from "../secrets/content.ts";
import { judgeCopy } from "../secrets/exposure.ts";
import type { Judge } from "./displacing.ts";
import type { EarlierSteps } from "./earlier-steps.ts";
import { isTempPath, type Surroundings } from "./surroundings.ts";
import { isSystem, isSystemPath } from "./system-paths.ts";

const isDiskDevice = startsWithOneOf(`
  /dev/sd* /dev/hd* /dev/vd* /dev/xvd* /dev/nvme* /dev/mmcblk* /dev/disk* /dev/rdisk* /dev/md* /dev/dm-* /dev/loop*
  /dev/mapper /dev/nbd* /dev/zd* /dev/da* /dev/ada* /dev/root /dev/mem /dev/kmem`);
const isDisk = (path: string): boolean =>
  path.startsWith("/dev/") && (isDiskDevice(path) || !isLiteral(path.charAt("/dev/".length)));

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
  const [start, isKnown] = [fixedPart(path).toLowerCase(), !isUnknown(path)];
  const touches = (guarded: string) => isInside(guarded.toLowerCase(), start) || (isKnown && reaches(guarded));
  const findings: Finding[] = [];
  const own = around.batonsOwn(path).find(touches);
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

/** Judged apart from where the file is, so that calling a path secret never softens a verdict. */
const judgeSecret: Judge = async (effect, path, around) => {
  const { kind, to } = effect;
  if (kind === "move") {
    const staysSecret = !to || (dirname(to) === dirname(effect.path) && around.isNamedSecret(to));
    return staysSecret ? undefined : judgeCopy({ ...effect, recursive: true }, around);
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

const judgeWrite: Judge = async (effect, path, around, earlier) => {
  const { kind } = effect;
  if (kind === "append" || (kind === "edit" && !isSystem(path, around))) return undefined;
  if (await around.isDisposable(path)) return undefined;
  const exists = existing(path).some((file) => fileInfo(file)?.isFile);
  if ((await around.zoneOf(path)) === "outside") {
    const replaces = kind === "truncate" || (kind === "overwrite" && (exists || isHomeSetting(path)));
    if (!replaces && !isSystem(path, around)) return undefined;
    return { rule: "overwrite.outside", what: `${around.name(path)} is outside the project, and would be overwritten` };
  }
  const mayLoseWork = kind === "truncate" || (kind === "overwrite" && path.includes("/.git/"));
  return exists && mayLoseWork
    ? (await import("./displacing.ts")).judgeEmptying(effect, path, around, earlier)
    : undefined;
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
  earlier: EarlierSteps,
): Promise<(Finding | undefined)[]> {
  const effect = { ...given, path: withTempFolder(given.path) };
  const { kind, path, remote } = effect;
  if (kind === "read") return [];
  if (kind === "copy") return [await judgeCopy(effect, around)];
  if (isDisk(path) && kind !== "chmod")
    return [{ rule: "disk.wipe", what: `${show(path)} is a disk, and would be overwritten` }];
  const judgeDelete = async () => (await import("./deletes.ts")).judgeDelete(effect, around, earlier);
  const isEntry = kind === "delete" || kind === "move";
  if (!isEntry && path.startsWith("/dev/") && !path.startsWith("/dev/shm/")) return [];
  if (remote || !path.startsWith("/")) {
    if (kind === "delete") return [await judgeDelete()];
    const replaces =
      kind === "truncate" || (kind === "overwrite" && (isSystemPath(path) || around.isNamedSecret(path)));
    if (!remote || !replaces || isTempPath(path)) return [];
    return [{ rule: "overwrite.outside", what: `${show(path)} on ${show(remote)} would lose its content` }];
  }
  const real = isEntry ? realEntry(path) : around.real(path);
  const own = judgeProtected(effect, real, around);
  if (kind === "delete") return [await judgeDelete(), ...own];
  const judge =
    kind === "move" ? (await import("./displacing.ts")).judgeMove : kind === "chmod" ? judgeChmod : judgeWrite;
  return [await judgeSecret(effect, real, around, earlier), await judge(effect, real, around, earlier), ...own];
}
