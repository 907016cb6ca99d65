import { resolve } from "../deps/path.ts";
import { findRepository } from "../git/repository.ts";
import { withHomeLogins } from "../secrets/home-logins.ts";
import { findSecretAndConfigFiles, secretFilesAmong } from "../secrets/ignored-config.ts";
import { knownValuesOf } from "../secrets/machine.ts";
import { unlessUnreadable } from "../system/errors.ts";
import { fileInfo, listFolder } from "../system/read-files.ts";
import { isInside } from "../system/standard-folders.ts";
import type { Question, Survey } from "./survey.ts";

/** More than hooks list, because nobody waits for most surveys. */
const MOST_FOLDERS = 600;
const MOST_FOLDERS_ELSEWHERE = 100;

const stampsOf = (paths: string[]): Survey["stamps"] =>
  paths.flatMap((path) => {
    const info = fileInfo(path);
    return info ? [[path, { size: info.size, mtimeMs: info.modifiedMs }]] : [];
  });

/** A folder in another repository stands for all of that. Any other, such as /tmp, is only listed. */
function filesElsewhere(folders: string[], root: string): string[] {
  const outside = folders.map((folder) => resolve(folder)).filter((folder) => !isInside(root, folder));
  const tops = new Map(outside.map((folder) => [findRepository(folder)?.worktree ?? folder, folder]));
  return [...tops].flatMap(([top, folder]) =>
    findSecretAndConfigFiles(top, folder, findRepository(top) ? MOST_FOLDERS_ELSEWHERE : 1),
  );
}

export async function findFilesToMask({ root, cwd, named }: Question): Promise<{ found: string[]; secret: string[] }> {
  const folders = named.filter((path) => fileInfo(path)?.isDirectory);
  const files = [...findSecretAndConfigFiles(root, cwd, MOST_FOLDERS), ...filesElsewhere(folders, root)];
  const found = [...new Set([...files, ...named.filter((path) => !folders.includes(path))])];
  return { found: [...found, ...folders], secret: withHomeLogins(await secretFilesAmong(found, root)) };
}

/** Each thing is stamped before it is read, so that the mod notices a change that comes in between. */
export async function takeSurvey(question: Question): Promise<Survey> {
  const folders = [...new Set([question.root, question.cwd])];
  const folderStamps = stampsOf(folders);
  const listed = folders.flatMap((folder) =>
    (unlessUnreadable(() => listFolder(folder)) ?? []).map((name) => `${folder}/${name}`),
  );
  const { found, secret } = await findFilesToMask(question);
  const stamps = [...folderStamps, ...stampsOf(secret)];
  // A remote's address can hold a password.
  const gitConfig = findRepository(question.cwd)?.commonDir.concat("/config");
  const values = await knownValuesOf(gitConfig ? [...secret, gitConfig] : secret);
  return { isOn: true, stamps, values: [...values], judged: [...listed, ...found] };
}
