import { shortText } from "../../secrets/short-text.ts";
import { batonAsTyped } from "../../system/baton-command.ts";
import { ago } from "../../text/age.ts";
import { spelledOut } from "../../text/plain.ts";
import { clip, someOf } from "../../text/shorten.ts";
import type { Loss, Lost } from "../store/records.ts";

const NAMES_SHOWN = 5;

export const visibleName = (path: string): string => spelledOut(path) || ".";

const namesOf = (lost: Lost[]): string =>
  someOf(
    lost.map(({ path }) => clip(visibleName(path), 60)),
    NAMES_SHOWN,
  );

/** "`git clean -fd` deleted a.txt, b.txt" */
function describeLoss({ command, lost, isLoose }: Loss): string {
  const deleted = lost.filter(({ how }) => how === "deleted" || how === "history");
  const discarded = lost.filter(({ how }) => how === "discarded");
  const overwritten = lost.filter(({ how }) => how === "overwritten");
  const deeds = [
    deleted.length > 0 ? `deleted ${namesOf(deleted)}` : [],
    discarded.length > 0 ? `threw away uncommitted work in ${namesOf(discarded)}` : [],
    overwritten.length > 0 ? `overwrote ${namesOf(overwritten)}` : [],
    lost.some(({ how }) => how === "stash") ? "dropped stashed work" : [],
  ];
  const doer = `\`${shortText(command, 60)}\`${isLoose ? ", or something else while it ran," : ""}`;
  return `${doer} ${deeds.flat().join(" and ")}`;
}

function whereBatonIs(): string {
  const command = batonAsTyped();
  return command === "baton" ? "" : ` (\`baton\` is ${spelledOut(command)})`;
}

export const reminderOf = (loss: Loss): string =>
  `Not undone: ${ago(loss.endedMs)}, ${describeLoss(loss)}. \`baton undo ${loss.id}\` brings it back${whereBatonIs()}.`;

export function noticeOf(loss: Loss): string {
  const unsaved = loss.lost.filter(({ isUnsaved }) => isUnsaved);
  const undo = `\`baton undo ${loss.id}\``;
  const remedy = unsaved.length < loss.lost.length ? `If that was not meant, ${undo} brings it back` : `See ${undo}`;
  const gap = unsaved.length > 0 ? ` No copy was saved of ${namesOf(unsaved)}.` : "";
  return `Baton: ${describeLoss(loss)}.${gap} ${remedy}${whereBatonIs()}.`;
}
