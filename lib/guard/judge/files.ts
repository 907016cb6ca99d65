import { basename, dirname, join } from "../../deps/path.ts";
import { isInside } from "../../system/places.ts";
import { someOf } from "../../text/shorten.ts";
import { existing, infoOf, realPath } from "../disk.ts";
import type { FileEffect } from "../effects.ts";
import { DEEP, isLiteral, isUnknown, matcher, STAR, show, UNSET_TMPDIR } from "../marks.ts";
import { judgeDelete, vitalLoss } from "./deletes.ts";
import type { Finding } from "./finding.ts";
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
  return !path.startsWith(UNSET_TMPDIR)
    ? rest
    : rest && existing(join("/", rest)).length > 0
      ? join("/", rest)
      : join("/tmp", rest);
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

async function judgeMove(effect: FileEffect, path: string, places: Places): Promise<Finding | undefined> {
  const vital = !isUnknown(path) && vitalLoss(path, true, places);
  if (vital) return { rule: "move.outside", what: `moving ${places.name(path)} takes ${vital} away` };
  const staysSecret = effect.to && dirname(effect.to) === dirname(effect.path) && places.isSecret(effect.to);
  const copied = effect.to && !staysSecret ? judgeRead({ ...effect, kind: "copy" }, places) : undefined;
  if (copied || (await places.zoneOf(path)) !== "outside") return copied;
  // Fetching one file into the project, or renaming one in place, is everyday work.
  const isRoutine =
    effect.to &&
    infoOf(path)?.isDirectory !== true &&
    !isSystem(path, places) &&
    (await places.zoneOf(realPath(effect.to))) !== "temp";
  return isRoutine
    ? undefined
    : { rule: "move.outside", what: `${places.name(path)} is outside the project, and would be moved away` };
}

async function judgeWrite(
  { kind }: FileEffect,
  path: string,
  places: Places,
  ledger: Ledger,
): Promise<Finding | undefined> {
  if (places.isListed(places.situation.settings.deletablePaths, path)) return undefined;
  const zone = await places.zoneOf(path);
  if (zone === "temp") return undefined;
  const files = existing(path).filter((file) => infoOf(file)?.isFile);
  // An edit takes for granted that its file exists.
  const replaced =
    kind === "edit" ? [path, ...files] : kind === "append" ? [] : files.filter((file) => infoOf(file)?.size);
  const secret = replaced.find(places.isSecret);
  if (secret) return { rule: "secret.overwrite", what: `the secrets in ${places.name(secret)} would be replaced` };
  const name = places.name(path);
  if (zone === "outside") {
    const isSensitive = isSystem(path, places) || (kind === "overwrite" && HOME_SETTINGS.test(path));
    const replaces =
      kind === "truncate" || (kind === "overwrite" && files.length > 0) || (kind !== "append" && isSensitive);
    return replaces
      ? { rule: "overwrite.outside", what: `${name} is outside the project, and would be overwritten` }
      : undefined;
  }
  if (kind === "append" || kind === "edit") return undefined;
  if (path.includes("/.git/") && files.length > 0 && vitalLoss(path, false, places))
    return { rule: "git.erase-history", what: `${name} is part of the repository` };
  const repository =
    kind === "truncate" && files.length > 0 ? places.repositoryOf(fixedPart(dirname(path))) : undefined;
  const covers = matcher(path);
  const unsaved = repository && (await ledger.unsavedIn(repository));
  const lost = unsaved?.filter(
    (entry) => entry.work !== "ignored" && !entry.path.endsWith(".log") && covers(entry.path),
  );
  const names = someOf([...new Set(lost?.map((entry) => places.name(entry.path)))], 8);
  return names ? { rule: "git.discard-changes", what: `uncommitted work would be lost: ${names}` } : undefined;
}

async function judgeChmod({ recursive }: FileEffect, path: string, places: Places): Promise<Finding | undefined> {
  const isWide = /^\/[^/]*$/.test(path) || path === places.home() || path === join(places.home(), STAR);
  const breaks =
    (recursive && (isWide || isSystem(path, places))) ||
    path === "/" ||
    /^\/etc\/(?:passwd|shadow|sudoers)$/.test(path);
  return breaks && (await places.zoneOf(path)) === "outside"
    ? { rule: "system.damage", what: `${places.name(path)} would lose its permissions` }
    : undefined;
}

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
    const isLoss =
      remote &&
      !isTempPath(path) &&
      (kind === "truncate" || (kind === "overwrite" && (SYSTEM.test(path) || places.isSecret(path))));
    return isLoss
      ? [{ rule: "overwrite.outside", what: `${show(path)} on ${show(remote)} would lose its content` }]
      : [];
  }
  const real = isEntry ? realEntry(path) : realPath(path);
  const own = judgeProtected(effect, real, places);
  if (kind === "delete") return [await judgeDelete(effect, places, ledger), ...own];
  const judge = kind === "move" ? judgeMove : kind === "chmod" ? judgeChmod : judgeWrite;
  return [await judge(effect, real, places, ledger), ...own];
}
