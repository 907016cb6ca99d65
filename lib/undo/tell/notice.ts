import { shortText } from "../../secrets/short-text.ts";
import { batonDir } from "../../system/places.ts";
import { findProgram } from "../../system/programs.ts";
import { runtime } from "../../system/runtime.ts";
import { ago } from "../../text/age.ts";
import { quotedIfNeeded } from "../../text/shell-word.ts";
import { clip, someOf } from "../../text/shorten.ts";
import type { Loss, Lost } from "../store/records.ts";

const NAMES_SHOWN = 5;

/** A file's name can hold anything. Shown like this, it can neither break a line nor steer a terminal. */
export function visibleName(path: string): string {
  const escaped = path.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);
  return escaped || ".";
}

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

/** A plugin or a teammate's copy puts no command on the PATH. */
function whereBatonIs(): string {
  if (findProgram("baton", runtime.env("PATH"))) return "";
  return ` (\`baton\` is ${visibleName(quotedIfNeeded(`${batonDir()}/lib/cli/main.ts`))})`;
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
