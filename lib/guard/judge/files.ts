import { existing, infoOf, realPath } from "../../commands/disk.ts";
import type { FileEffect, Finding } from "../../commands/effects.ts";
import { DEEP, isLiteral, isUnknown, matcher, STAR, show, UNSET_TMPDIR } from "../../commands/marks.ts";
import { basename, dirname, join } from "../../deps/path.ts";
import { isInside } from "../../system/places.ts";
import { someOf } from "../../text/shorten.ts";
import { judgeDelete, vitalLoss } from "./deletes.ts";
import type { Ledger } from "./ledger.ts";
import { fixedPart, isTempPath, type Places, realEntry } from "./places.ts";
import { secretsAt, secretsFoundBy } from "./secrets.ts";

const DISK =
  /^\/dev\/(?:(?:[shv]|xv)d(?:[a-z]|\W)|nvme|mmcblk|r?disk|md\d|md\/|dm-|loop\d|mapper\/|nbd|zd\d|a?da\d|root$|k?mem$|[\uFDD0-\uFDD9])/;
/** Where the system, its services and other users keep their files. */
const SYSTEM =
  /^(?:\/private)?\/(?:etc|boot|s?bin|lib\d*|usr(?!\/local)|var|opt|srv|root|home|Users|System|proc\/sysrq-trigger)(?:\/|$)/;
const HOME_SETTINGS = /\/\.(?:(?:ba|z)sh(?:rc|env)|(?:bash_|z)?profile|ssh\/(?!id_).*|aws\/.*)$/;

const isSystem = (path: string, places: Places): boolean => SYSTEM.test(path) && !isInside(places.home(), path);

/** Where `TMPDIR` is not set, `$TMPDIR/x` is `/x`. That harms only what is already there. */
function withTempFolder(path: string): string {
  const rest = path.replaceAll(UNSET_TMPDIR, "");
  if (!path.startsWith(UNSET_TMPDIR)) return rest;
  return join(rest && existing(join("/", rest)).length > 0 ? "/" : "/tmp", rest);
}

function judgeRead({ kind, path, remote, recursive, searches }: FileEffect, places: Places): Finding | undefined {
  const secrets = secretsAt(path, places.isSecret, !remote && path.startsWith("/"));
  if (searches && !remote) secrets.push(...secretsFoundBy(searches, path, places.isSecret));
  // Packing a whole home folder takes in its keys.
  if (recursive && kind === "copy" && !remote && realEntry(path) === places.home())
    secrets.push(join(places.home(), ".ssh"));
  // A virtual environment is sometimes named .env.
  const files = secrets.filter((secret) => !(basename(secret) === ".env" && infoOf(secret)?.isDirectory));
  if (files.length === 0) return undefined;
  const names = someOf(files.map(places.name), 5);
  return kind === "read"
    ? { rule: "secret.read", what: `the secrets in ${names} would enter the conversation` }
    : { rule: "secret.copy", what: `the secrets in ${names} would be copied` };
}

/** Baton's own files, and those that the user protects. */
function judgeProtected({ kind, recursive }: FileEffect, path: string, places: Places): Finding[] {
  const covers = matcher(path, recursive && kind !== "chmod");
  // A wildcard or a recursive action reaches only what exists. A plain write may create it.
  const reaches = (guarded: string) => covers(guarded) && ((isLiteral(path) && !recursive) || infoOf(guarded));
  const touches = (guarded: string) => isInside(guarded, fixedPart(path)) || (!isUnknown(path) && reaches(guarded));
  const findings: Finding[] = [];
  const own = places.batonsOwn().find(touches);
  if (own) findings.push({ rule: "baton.change", what: `${places.name(own)} decides what the hooks do` });
  const { protectedPaths } = places.situation.settings;
  const holdsOne = (entry: string) => {
    const pattern = places.patternOf(entry);
    const nearby = pattern.includes(DEEP) ? existing(join(fixedPart(path), basename(pattern))) : [];
    return [...existing(pattern), ...nearby].some(
      (guarded) => touches(guarded) && places.isListed(protectedPaths, guarded),
    );
  };
  if (places.isListed(protectedPaths, path) || protectedPaths.some(holdsOne)) {
    findings.push({ rule: "path.protected", what: `${places.name(path)} is, or holds, one of guard.protectedPaths` });
  }
  return findings;
}

type Judge = (effect: FileEffect, path: string, places: Places, ledger: Ledger) => Promise<Finding | undefined>;

/** Judged apart from where the file is, so that calling a path secret never softens a verdict. */
const judgeSecret: Judge = async (effect, path, places) => {
  const { kind, to } = effect;
  if (kind === "move") {
    const staysSecret = !to || (dirname(to) === dirname(effect.path) && places.isSecret(to));
    return staysSecret ? undefined : judgeRead({ ...effect, kind: "copy" }, places);
  }
  if (kind === "append" || kind === "chmod") return undefined;
  // An edit takes for granted that its file exists.
  const files = existing(path).filter((file) => infoOf(file)?.isFile && infoOf(file)?.size);
  const secret = (kind === "edit" ? [path, ...files] : files).find(places.isSecret);
  if (!secret || (await places.isDisposable(path))) return undefined;
  return { rule: "secret.overwrite", what: `the secrets in ${places.name(secret)} would be replaced` };
};

const judgeMove: Judge = async ({ to }, path, places) => {
  const vital = !isUnknown(path) && vitalLoss(path, true, places);
  if (vital) return { rule: "move.outside", what: `moving ${places.name(path)} takes ${vital} away` };
  if ((await places.zoneOf(path)) !== "outside") return undefined;
  // Fetching one file into the project, or renaming one in place, is everyday work.
  const isOneFile = !infoOf(path)?.isDirectory && !isSystem(path, places);
  if (to && isOneFile && (await places.zoneOf(realPath(to))) !== "temp") return undefined;
  return { rule: "move.outside", what: `${places.name(path)} is outside the project, and would be moved away` };
};

const judgeWrite: Judge = async ({ kind }, path, places, ledger) => {
  if (kind === "append" || (await places.isDisposable(path))) return undefined;
  const exists = existing(path).some((file) => infoOf(file)?.isFile);
  const name = places.name(path);
  if ((await places.zoneOf(path)) === "outside") {
    const replaces = kind === "truncate" || (kind === "overwrite" && (exists || HOME_SETTINGS.test(path)));
    if (!replaces && !isSystem(path, places)) return undefined;
    return { rule: "overwrite.outside", what: `${name} is outside the project, and would be overwritten` };
  }
  if (kind === "edit" || !exists) return undefined;
  if (path.includes("/.git/") && vitalLoss(path, false, places))
    return { rule: "git.erase-history", what: `${name} is part of the repository` };
  const repository = kind === "truncate" && places.repositoryOf(fixedPart(dirname(path)));
  const covers = matcher(path);
  const unsaved = (repository && (await ledger.unsavedIn(repository))) || [];
  const lost = unsaved.filter(
    (entry) => entry.work !== "ignored" && !entry.path.endsWith(".log") && covers(entry.path),
  );
  const names = someOf([...new Set(lost.map((entry) => places.name(entry.path)))], 8);
  return names ? { rule: "git.discard-changes", what: `uncommitted work would be lost: ${names}` } : undefined;
};

const judgeChmod: Judge = async ({ recursive }, path, places) => {
  const isWide = /^\/[^/]*$/.test(path) || path === places.home() || path === join(places.home(), STAR);
  const breaks =
    (recursive && (isWide || isSystem(path, places))) || /^\/(?:etc\/(?:passwd|shadow|sudoers))?$/.test(path);
  if (!breaks || (await places.zoneOf(path)) !== "outside") return undefined;
  return { rule: "system.damage", what: `${places.name(path)} would lose its permissions` };
};

export async function judgeFile(given: FileEffect, places: Places, ledger: Ledger): Promise<(Finding | undefined)[]> {
  const effect = { ...given, path: withTempFolder(given.path) };
  const { kind, path, remote } = effect;
  if (kind === "read" || kind === "copy") return [judgeRead(effect, places)];
  if (DISK.test(path) && kind !== "chmod")
    return [{ rule: "disk.wipe", what: `${show(path)} is a disk, and would be overwritten` }];
  const isEntry = kind === "delete" || kind === "move";
  if (!isEntry && /^\/dev\/(?!shm\/)/.test(path)) return [];
  if (remote || !path.startsWith("/")) {
    if (kind === "delete") return [await judgeDelete(effect, places, ledger)];
    const replaces = kind === "truncate" || (kind === "overwrite" && (SYSTEM.test(path) || places.isSecret(path)));
    if (!remote || !replaces || isTempPath(path)) return [];
    return [{ rule: "overwrite.outside", what: `${show(path)} on ${show(remote)} would lose its content` }];
  }
  const real = isEntry ? realEntry(path) : realPath(path);
  const own = judgeProtected(effect, real, places);
  if (kind === "delete") return [await judgeDelete(effect, places, ledger), ...own];
  const judge = kind === "move" ? judgeMove : kind === "chmod" ? judgeChmod : judgeWrite;
  return [await judgeSecret(effect, real, places, ledger), await judge(effect, real, places, ledger), ...own];
}
