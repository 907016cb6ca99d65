import { infoOf, realPath } from "../../commands/disk.ts";
import type { Finding, GitEffect } from "../../commands/effects.ts";
import { isLiteral } from "../../commands/marks.ts";
import type { Repository } from "../../git/repository.ts";
import { git } from "../../git/run.ts";
import { isInside } from "../../system/places.ts";
import { clip, someOf } from "../../text/shorten.ts";
import { type Ledger, within } from "./ledger.ts";
import type { Places } from "./places.ts";

const RULES: Partial<Record<GitEffect["kind"], Finding["rule"]>> = {
  discard: "git.discard-changes",
  "drop-stash": "git.drop-stash",
  "delete-branch": "git.delete-branch",
  "erase-history": "git.erase-history",
};

/** What would be lost, and the words to put before it. Without a list, git could not say. */
type Loss = [lead: string, lost: string[] | undefined];

async function lossOf(effect: GitEffect, repository: Repository, places: Places, ledger: Ledger): Promise<Loss> {
  const ask = async (...args: string[]) => (await git(repository.worktree, args))?.split("\n").filter(Boolean);
  if (effect.kind === "discard") {
    const [isNamed, isSpared] = [within(effect.paths), within(effect.except ?? [])];
    const lost = (await ledger.unsavedIn(repository))
      ?.filter(({ work, path }) => effect.work.includes(work) && (work !== "ignored" || places.isSecret(path)))
      .filter(({ path, isVague }) => isVague || (isNamed(path) && !isSpared(path)))
      .map(({ path, isVague }) => (isVague ? "what this line has just brought back" : places.name(path)));
    return ["uncommitted work would be lost", lost];
  }
  if (effect.kind === "delete-branch") {
    const { branches } = effect;
    const others = ["--not", ...branches.map((name) => `--exclude=${name}`), "--branches", "--remotes", "--tags"];
    const revisions = ["--ignore-missing", ...branches.map((name) => `refs/heads/${name}`), ...others, "--"];
    return [
      "commits on no other branch would be lost",
      branches.every(isLiteral) ? await ask("rev-list", "--oneline", ...revisions) : undefined,
    ];
  }
  const last = ledger.lastStashing;
  if (last?.kind === "unstash" && last.entry && "entry" in effect && last.entry === effect.entry) return ["", []];
  const stashes = await ask("stash", "list", "--no-show-signature");
  if (last?.kind === "stash" && (await ledger.hasStashedIn(repository)))
    stashes?.unshift("the one that this line makes");
  return ["a stash would be lost", stashes?.map((line) => clip(line, 80))];
}

export async function judgeGit(effect: GitEffect, places: Places, ledger: Ledger): Promise<Finding | undefined> {
  const rule = RULES[effect.kind];
  if (!rule) return undefined;
  const isHere = !effect.remote && effect.folder.startsWith("/");
  const folder = isHere ? realPath(effect.folder) : effect.folder;
  const isScratch = isHere && !isInside(places.root(), folder) && (await places.zoneOf(`${folder}/.git`)) === "temp";
  if (isScratch) return undefined;
  if (effect.kind === "erase-history") return { rule, what: "commits, or the means to get them back, would be lost" };
  const repository = isHere && isLiteral(folder) && infoOf(folder) && places.repositoryOf(folder);
  const [lead, lost] = repository ? await lossOf(effect, repository, places, ledger) : [];
  const where = effect.remote ? `on ${effect.remote}` : `in ${places.name(folder)}`;
  const what = lost ? `${lead}: ${someOf([...new Set(lost)], 8)}` : `git cannot be asked what would be lost ${where}`;
  return lost?.length === 0 ? undefined : { rule, what };
}
