// The commands that changed something, and the losses that are not yet undone.
import { listFolder } from "../../system/read-files.ts";
import { removeFile, writeAtomically } from "../../system/write-files.ts";
import { projectPath, storePath } from "./layout.ts";
import { type FinishedCommand, type Loss, readAll, readRecord, recordNames, recordText } from "./records.ts";

/** A name is the time of the end and the id, so that neither needs the file to be read. Oldest first. */
const finishedNames = (root: string): string[] => recordNames(projectPath(root, "commands")).sort();

export function saveFinished(command: FinishedCommand): void {
  const folder = projectPath(command.root, "commands");
  const name = `${command.endedMs}.${command.id}.json`;
  writeAtomically(`${folder}/${name}`, recordText(command));
  for (const other of finishedNames(command.root)) {
    if (other !== name && other.endsWith(`.${command.id}.json`)) removeFile(`${folder}/${other}`);
  }
}

export function finishedSince(root: string, sinceMs: number): FinishedCommand[] {
  const names = finishedNames(root).filter((name) => Number.parseInt(name, 10) >= sinceMs);
  return readAll(projectPath(root, "commands"), names);
}

export function* newestFirst(root: string): Generator<FinishedCommand> {
  for (const name of finishedNames(root).reverse())
    yield* readAll<FinishedCommand>(projectPath(root, "commands"), [name]);
}

/** In whichever project it ran. */
export function findFinished(id: string): FinishedCommand | undefined {
  for (const project of listFolder(storePath("projects"))) {
    const folder = storePath("projects", project, "commands");
    const name = recordNames(folder).findLast((each) => each.endsWith(`.${id}.json`));
    if (name) return readRecord(`${folder}/${name}`);
  }
  return undefined;
}

/** A loss is on file until nothing of it is left to undo. */
export function saveLoss({ id, root, project, session, command, endedMs, lost, isLoose, isDoubtful }: Loss): void {
  const path = projectPath(root, "losses", `${id}.json`);
  if (lost.length === 0) removeFile(path);
  else writeAtomically(path, recordText({ id, root, project, session, command, endedMs, lost, isLoose, isDoubtful }));
}

/** Newest first. */
export function lossesIn(root: string): Loss[] {
  const folder = projectPath(root, "losses");
  return readAll<Loss>(folder, recordNames(folder)).sort((a, b) => b.endedMs - a.endedMs);
}
