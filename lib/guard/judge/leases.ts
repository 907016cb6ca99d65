// A push with a lease is everyday work on a branch of one's own, and not on one that others build on.
import type { Finding } from "../../commands/effects.ts";
import { isLiteral, show } from "../../commands/marks.ts";
import { readHead } from "../../git/head.ts";
import type { Repository } from "../../git/repository.ts";
import { git } from "../../git/run.ts";
import { startsWithOneOf } from "../../text/path-lists.ts";

const isSharedName = startsWithOneOf(`
  main master trunk default develop development next stable staging prod production gh-pages
  release releases release-* release_* rel-* stable-* maint maintenance lts refs/tags`);
/** As `v2`, `1.x` and `3.12-stable`. */
const VERSION = /^(?:v\d+|v?\d+(?:\.(?:\d+|x))+)(?:-\w+)?$/;

const lines = async (repository: Repository, ...args: string[]): Promise<string[]> =>
  (await git(repository.worktree, args))?.split("\n").filter(Boolean) ?? [];

/** The branches that a push without any named would go to. Undefined where that cannot be told. */
async function implied(repository: Repository, current: string): Promise<string[] | undefined> {
  const settings = await lines(
    repository,
    "config",
    "--get-regexp",
    "^(push\\.default|remote\\..*\\.push|branch\\..*\\.merge)$",
  );
  const setting = (key: string) => settings.findLast((line) => line.startsWith(`${key} `))?.slice(key.length + 1);
  const mode = setting("push.default");
  if (mode === "matching" || settings.some((line) => line.startsWith("remote."))) return undefined;
  return [((mode === "upstream" || mode === "tracking") && setting(`branch.${current}.merge`)) || current];
}

async function isShared(branch: string, repository: Repository | undefined): Promise<boolean> {
  if (
    !isLiteral(branch) ||
    branch.includes("*") ||
    ["", "-", "dev"].includes(branch) ||
    isSharedName(branch) ||
    VERSION.test(branch)
  )
    return true;
  if (!repository) return false;
  const refs = await lines(
    repository,
    "for-each-ref",
    "--format=%(refname) %(symref)",
    "refs/remotes/*/HEAD",
    `refs/tags/${branch}`,
  );
  return refs.some(
    (line) => line === `refs/tags/${branch} ` || line.replace(/^\S+ refs\/remotes\/[^/]+\//, "") === branch,
  );
}

/** `switchedTo` is the branch that the line itself has checked out. */
export async function judgeLease(
  named: string[],
  command: string,
  repository: Repository | undefined,
  switchedTo: string | undefined,
): Promise<Finding | undefined> {
  const current = switchedTo ?? (repository && (await readHead(repository)).branch);
  const branches =
    named.length > 0
      ? named.map((branch) => (branch === "HEAD" || branch === "@" ? current : branch))
      : repository && current
        ? await implied(repository, current)
        : undefined;
  for (const given of branches ?? [undefined]) {
    const branch = given?.replace(/^refs\/heads\//, "");
    if (branch !== undefined && !(await isShared(branch, repository))) continue;
    const where =
      branch && isLiteral(branch) && branch !== "*"
        ? `${show(branch)}, which others build on`
        : "a branch that others may build on";
    return { rule: "git.force-with-lease", what: `\`${command}\` replaces the commits of ${where}` };
  }
  return undefined;
}
