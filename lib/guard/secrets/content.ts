// Whether a file really holds a secret, where its name alone would mislead.

import { basename, dirname, relative } from "../../deps/path.ts";
import { isCodeOrProse } from "../../secrets/secret-file-names.ts";
import { fileInfo, readSmallText } from "../../system/read-files.ts";
import type { Surroundings } from "../judge/surroundings.ts";
import { isCertificateFile, isDoubtful } from "./names.ts";

const LARGEST = 1 << 20;
/** Frameworks put these in the code that every browser gets. */
const PUBLIC_VARIABLE =
  /^[ \t+-]*(?:export )?(?:(?:NEXT_|NUXT_|EXPO_)?PUBLIC|VITE|REACT_APP|GATSBY)_(?!\w*(?:SECRET|PRIVATE|PASSWORD|SERVICE_ROLE))\w+=(?!["']?(?:sk[-_]|gh[pos]_)).*/gm;
const PUBLIC_BLOCK = /-----BEGIN [A-Z\d ]{0,20}(?:CERTIFICATE|PUBLIC KEY|PARAMETERS|CRL|PKCS7)/;

/** Undefined for what is missing, too large to judge, or no plain file. */
export const textOf = (path: string): string | undefined => readSmallText(path, LARGEST);

const hasPrivateKey = (text: string): boolean => /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY/.test(text);
export const holdsOnlyCertificates = (text: string): boolean => PUBLIC_BLOCK.test(text) && !hasPrivateKey(text);

const isBinary = (text: string): boolean => text.includes("\0") || text.includes("\uFFFD");

/** For a file under any name. */
export async function showsSecret(text: string, path: string): Promise<boolean> {
  if (isBinary(text)) return false;
  if (/^-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY/m.test(text)) return true;
  return (await import("../../secrets/file-secrets.ts")).holdsSecret(text.replace(PUBLIC_VARIABLE, ""), basename(path));
}

/** For a file with a secret's name. A binary one cannot be judged, and so counts. */
export const hasSecretContent = async (text: string, path: string): Promise<boolean> =>
  isBinary(text) || hasPrivateKey(text) || showsSecret(text, path);

/** What git tracks is shared with others, so it counts only for what it holds, now or at `revision`. */
async function isSharedSetting(path: string, text: string, around: Surroundings, revision?: string): Promise<boolean> {
  const worktree = around.repositoryOf(dirname(path))?.worktree;
  if (!worktree || (await hasSecretContent(text, path))) return false;
  const name = relative(worktree, path);
  const stored = await around.git(worktree, "cat-file", "blob", `:0:${name}`);
  if (stored === undefined) return false;
  if (revision === undefined) return true;
  const old = revision.startsWith("-")
    ? undefined
    : await around.git(worktree, "cat-file", "blob", `${revision}:${name}`);
  return !(await hasSecretContent(`${stored}\n${old ?? ""}`, path));
}

export async function isSecretFile(typed: string, around: Surroundings, revision?: string): Promise<boolean> {
  const path = around.real(typed);
  if (!mayBeSecret(typed, around) && (path === typed || !mayBeSecret(path, around))) return false;
  if (around.isListedSecret(typed) || around.isListedSecret(path)) return true;
  const isNamed = around.isNamedSecret(typed) || (path !== typed && around.isNamedSecret(path));
  // A virtual environment is sometimes named .env.
  if (basename(path) === ".env" && fileInfo(path)?.isDirectory) return false;
  const text = textOf(path);
  if (text === undefined) return isNamed;
  if (!isNamed) return isDoubtful(path) ? showsSecret(text, path) : hasPrivateKey(text);
  if (isCertificateFile(basename(path)) && holdsOnlyCertificates(text)) return false;
  return !(await isSharedSetting(path, text, around, revision));
}

/** Only these can be secrets. It reads nothing, so it suits a long list of files. */
export function mayBeSecret(path: string, around: Surroundings): boolean {
  if (around.isListedSecret(path)) return true;
  const name = path.slice(path.lastIndexOf("/") + 1);
  return !isCodeOrProse(name) && (around.isNamedSecret(path) || isCertificateFile(name) || isDoubtful(path));
}

export async function secretFilesAmong(paths: string[], around: Surroundings, revision?: string): Promise<string[]> {
  const secrets: string[] = [];
  for (const path of paths) if (await isSecretFile(path, around, revision)) secrets.push(path);
  return secrets;
}
