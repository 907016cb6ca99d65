import { relative } from "../../deps/path.ts";
import { shortText } from "../../secrets/short-text.ts";
import { batonAsTyped } from "../../system/baton-command.ts";
import { withBytesShown } from "../../system/byte-names.ts";
import { ago } from "../../text/age.ts";
import { spelledOut } from "../../text/plain.ts";
import { clip } from "../../text/shorten.ts";
import { plural, someOf } from "../../text/wording.ts";
import { below } from "../relative-paths.ts";
import type { Loss, Lost } from "../store/records.ts";

const NAMES_SHOWN = 5;

export const visibleName = (path: string): string => spelledOut(withBytesShown(path)) || ".";

export const namesOf = (items: { path: string }[]): string =>
  someOf(
    items.map(({ path }) => clip(visibleName(path), 60)),
    NAMES_SHOWN,
  );

/** In a worktree beside the project, a bare name would read as the project's own file. */
const seenFromProject = ({ root, project = root, lost }: Loss): Lost[] =>
  lost.map((each) => ({ ...each, path: below(relative(project, root), each.path) }));

/** "`git clean -fd` deleted a.txt, b.txt" */
function describeLoss(loss: Loss): string {
  const { command, isLoose, isDoubtful } = loss;
  const lost = seenFromProject(loss);
  const commits = lost.find(({ how }) => how === "commits")?.size;
  const deleted = lost.filter(({ how }) => how === "deleted" || how === "history");
  const discarded = lost.filter(({ how }) => how === "discarded");
  const overwritten = lost.filter(({ how }) => how === "overwritten");
  const deeds = [
    deleted.length > 0 ? `deleted ${namesOf(deleted)}` : [],
    discarded.length > 0 ? `threw away uncommitted work in ${namesOf(discarded)}` : [],
    overwritten.length > 0 ? `overwrote ${namesOf(overwritten)}` : [],
    lost.some(({ how }) => how === "stash") ? "dropped stashed work" : [],
    commits ? `dropped ${plural(commits, "unpushed commit")}` : [],
  ];
  const doer = `\`${shortText(command, 60)}\`${isLoose || isDoubtful ? ", or something else while it ran," : ""}`;
  return `${doer} ${deeds.flat().join(" and ")}`;
}

/** Where `baton` is not on the PATH, a line that can be pasted. */
function withFullPath({ id }: Loss): string {
  const command = batonAsTyped();
  return command === "baton" ? "" : ` (run it as \`${spelledOut(command)} undo ${id}\`)`;
}

export const reminderOf = (loss: Loss): string =>
  `Not undone: ${ago(loss.endedMs)}, ${describeLoss(loss)}. \`baton undo ${loss.id}\` brings it back${withFullPath(loss)}.`;

export function noticeOf(loss: Loss): string {
  const unsaved = seenFromProject(loss).filter(({ isUnsaved }) => isUnsaved);
  const undo = `\`baton undo ${loss.id}\``;
  const remedy = unsaved.length < loss.lost.length ? `If that was not meant, ${undo} brings it back` : `See ${undo}`;
  const gap = unsaved.length > 0 ? ` No copy was saved of ${namesOf(unsaved)}.` : "";
  return `Baton: ${describeLoss(loss)}.${gap} ${remedy}${withFullPath(loss)}.`;
}
