// The commits that would go with the repositories and worktrees inside a folder.
import { basename, dirname, join } from "../../deps/path.ts";
import { fileInfo } from "../../system/read-files.ts";
import { isInside } from "../../system/standard-folders.ts";
import { plural } from "../../text/wording.ts";
import type { EarlierSteps } from "./earlier-steps.ts";
import type { Contents } from "./folder-contents.ts";
import type { Loss, Reach } from "./reach.ts";
import type { Surroundings } from "./surroundings.ts";

/** How many commits and stashes are in this history alone. A worktree owns only a detached HEAD. */
async function ownCommits(
  folder: string,
  isWorktree: boolean,
  hasPushed: boolean,
  around: Surroundings,
): Promise<{ count: number; hasRemote: boolean } | undefined> {
  const hasRemote = Boolean(await around.git(folder, "remote"));
  // Tags come with a clone, and a shallow clone has nothing else.
  const shared = isWorktree ? ["--branches", "--remotes", "--tags"] : hasRemote ? ["--remotes", "--tags"] : [];
  const own = isWorktree ? ["HEAD"] : ["HEAD", "--branches", "refs/stash", "--tags"];
  const elsewhere = hasPushed && hasRemote ? [...shared, "HEAD"] : shared;
  const count = await around.git(
    folder,
    "rev-list",
    "--count",
    "--ignore-missing",
    ...own,
    "--not",
    ...elsewhere,
    "--",
  );
  return count === undefined ? undefined : { count: Number(count), hasRemote };
}

export async function lostCommits(
  { files, checkouts, histories }: Contents,
  reach: Reach,
  around: Surroundings,
  earlier: EarlierSteps,
): Promise<Loss[]> {
  const linked = checkouts.filter(
    (folder) => fileInfo(join(folder, ".git"))?.isFile && reach.takes(join(folder, ".git")),
  );
  const losses: Loss[] = [];
  for (const folder of [...histories.filter((history) => reach.takes(join(history, "HEAD"))), ...linked]) {
    const top = basename(folder) === ".git" ? dirname(folder) : folder;
    const repository = around.repositoryOf(top)?.worktree === top ? around.repositoryOf(top) : undefined;
    // A link to a history that is gone has nothing to lose.
    if (linked.includes(folder) && !repository) continue;
    const isWorktree = repository !== undefined && repository.gitDir !== repository.commonDir;
    const byLine = repository && !isWorktree ? await earlier.historyOf(repository, reach.route) : undefined;
    const commits = await ownCommits(folder, isWorktree, Boolean(byLine?.hasPushed), around);
    const isExperiment =
      !commits?.hasRemote && around.isNew(folder) && files.every((file) => !isInside(top, file) || around.isNew(file));
    if (isExperiment || (commits?.count === 0 && !byLine?.hasAdded)) continue;
    const what = commits?.count
      ? `${plural(commits.count, "commit")} that only ${around.name(top)} has`
      : `the history in ${around.name(top)}`;
    losses.push({ name: what, isStashable: false });
  }
  return losses;
}
