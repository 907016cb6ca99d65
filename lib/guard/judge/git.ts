import { git } from "../../git/run.ts";
import { isInside } from "../../system/places.ts";
import { clip, plural, someOf } from "../../text/shorten.ts";
import { infoOf, realPath } from "../disk.ts";
import type { GitEffect } from "../effects.ts";
import { isLiteral } from "../marks.ts";
import type { Finding } from "./finding.ts";
import { type Ledger, within } from "./ledger.ts";
import type { Places } from "./places.ts";

const RULES = {
  discard: "git.discard-changes",
  "drop-stash": "git.drop-stash",
  "delete-branch": "git.delete-branch",
} as const;
const linesOf = (output: string | undefined) => output?.split("\n").filter(Boolean);

/** What would be lost: "" for nothing, and undefined when that cannot be told. */
async function lossOf(effect: GitEffect, folder: string, places: Places, ledger: Ledger): Promise<string | undefined> {
  const repository = infoOf(folder) && places.repositoryOf(folder);
  if (!repository) return undefined;
  if (effect.kind === "discard") {
    const [isNamed, isSpared] = [within(effect.paths), within(effect.except ?? [])];
    const lost = (await ledger.unsavedIn(repository))
      ?.filter(({ work, path }) => effect.work.includes(work) && (work !== "ignored" || places.isSecret(path)))
      .filter(({ path, isVague }) => isVague || (isNamed(path) && !isSpared(path)));
    const names = [
      ...new Set(
        lost?.map(({ path, isVague }) => (isVague ? "what this line has just brought back" : places.name(path))),
      ),
    ];
    return lost && (names.length > 0 ? `uncommitted work would be lost: ${someOf(names, 8)}` : "");
  }
  if (effect.kind === "delete-branch") {
    if (!isLiteral(effect.branch)) return undefined;
    const others = ["--not", `--exclude=${effect.branch}`, "--branches", "--remotes", "--tags"];
    const commits = linesOf(
      await git(folder, ["rev-list", "--ignore-missing", `refs/heads/${effect.branch}`, ...others, "--"]),
    );
    return (
      commits && (commits.length > 0 ? `only the branch ${effect.branch} has ${plural(commits.length, "commit")}` : "")
    );
  }
  const last = ledger.earlier.findLast(({ kind }) => kind === "stash" || kind === "unstash" || kind === "discard");
  if (last?.kind === "unstash" && effect.kind === "drop-stash" && !effect.all) return "";
  const stashes = linesOf(await git(folder, ["stash", "list", "--no-show-signature"]));
  if (last?.kind === "stash" && (await git(folder, ["status", "--porcelain"])))
    stashes?.unshift("the one that this line makes");
  return (
    stashes &&
    (stashes.length > 0
      ? `a stash would be lost: ${someOf(
          stashes.map((line) => clip(line, 80)),
          3,
        )}`
      : "")
  );
}

export async function judgeGit(effect: GitEffect, places: Places, ledger: Ledger): Promise<Finding | undefined> {
  if (effect.kind !== "discard" && effect.kind !== "drop-stash" && effect.kind !== "delete-branch") return undefined;
  const isHere = !effect.remote && effect.folder.startsWith("/");
  const folder = isHere ? realPath(effect.folder) : effect.folder;
  const isScratch = isHere && !isInside(places.root(), folder) && (await places.zoneOf(`${folder}/.git`)) === "temp";
  if (isScratch) return undefined;
  const loss = isHere && isLiteral(folder) ? await lossOf(effect, folder, places, ledger) : undefined;
  const unknown = `git cannot be asked what would be lost ${effect.remote ? `on ${effect.remote}` : `in ${places.name(folder)}`}`;
  return loss === "" ? undefined : { rule: RULES[effect.kind], what: loss ?? unknown };
}
