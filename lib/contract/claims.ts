// The files in which the copies of Baton that serve one conversation say what they take on.
import { dirname, join } from "../deps/path.ts";
import { appendText, listFolder, modifiedAt, readBytes, removeFile } from "../system/files.ts";
import { runtime } from "../system/runtime.ts";
import { statePath } from "../system/state.ts";
import { DAY } from "../text/age.ts";
import { shortHash } from "../text/hash.ts";
import { parseObject } from "../text/json.ts";
import type { Copies, Copy } from "./copies.ts";

export interface Claim extends Copy {
  /** Names the event, and the tool call or prompt that it belongs to. */
  call: string;
  /** Tells apart the repeats of a call, such as each Stop of one prompt. It only grows. */
  round: number;
  atMs: number;
  features: string[];
}

/** A call's claims are among the last few, however long the conversation has run. */
const RECENT_BYTES = 12_000;
/** The copies start together, so a claim of this age belongs to an earlier event. */
const ROUND_MS = 60_000;

/** Tool calls have a file of their own, so that they do not push the other claims of their turn out of sight. */
export const claimsPath = (session: string, isToolCall: boolean): string =>
  statePath("claims", shortHash([runtime.env("CLAUDE_PID"), session, isToolCall].join()));

/** Oldest first. They stay text, because a copy that runs alone has no need to parse its own. */
export function recentLines(path: string): string[] {
  const size = runtime.stat(path)?.size;
  if (!size) return [];
  const lines = new TextDecoder().decode(readBytes(path, size - RECENT_BYTES, size)).split("\n");
  return lines.slice(size > RECENT_BYTES ? 1 : 0, -1);
}

const mentions = (line: string, value: string): boolean => line.includes(JSON.stringify(value));

const parseClaims = (lines: string[]): Claim[] =>
  lines.map(parseObject).filter((claim) => Array.isArray(claim?.features)) as unknown as Claim[];

export const claimsOfCall = (lines: string[], call: string): Claim[] =>
  parseClaims(lines.filter((line) => mentions(line, call)));

/** The latest round of a call, unless this copy has had its turn in it or it is long over. Then the next. */
export function openRound(claims: Claim[], own: Copy): number {
  const latest = Math.max(0, ...claims.map(({ round }) => round || 0));
  const isOver = ({ folder, atMs }: Claim) => folder === own.folder || Math.abs(Date.now() - atMs) > ROUND_MS;
  return latest === 0 || claims.some((claim) => claim.round === latest && isOver(claim)) ? latest + 1 : latest;
}

/** The copies that `own` has seen run. Before its first claim in this file, also those that are installed. */
export function knownCopies(lines: string[], session: string, { own, user, project }: Copies): Copy[] {
  const others = lines.filter((line) => !mentions(line, own.folder));
  if (others.length < lines.length) return parseClaims(others);
  return [user, project, ...parseClaims([...others, ...recentLines(claimsPath(session, false))])];
}

/** Appending is atomic, so all copies see the claims in the same order. */
export const addClaim = (path: string, claim: Claim): void => appendText(path, `${JSON.stringify(claim)}\n`);

export function forgetOldClaims(path: string): void {
  for (const file of listFolder(dirname(path)).map((name) => join(dirname(path), name))) {
    if (Date.now() - (modifiedAt(file) ?? 0) > DAY) removeFile(file);
  }
}
