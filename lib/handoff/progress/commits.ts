// The commits that a conversation made, as its commands and their output tell.
import { append, keep, type Progress, type Run } from "./progress.ts";

const MOST_COMMITS = 20;

const QUIET_COMMIT_START = String.raw`(?:^|&& |; )git commit (?=[^"']*(?:-a?q|--quiet))[\w -]*?-\w*m `;
/** Only at the end of its line or before `&&`, where the exit code is its own. */
const quietCommitWith = (message: string): RegExp => new RegExp(String.raw`${QUIET_COMMIT_START}${message}\s*(?:&&|$)`);
const QUIET_COMMIT = quietCommitWith(/(["'])([^"'$`\n]+)\1/.source);
const QUIET_ONE_WORD_COMMIT = quietCommitWith(/()([\w.:-]+)/.source);
const QUIET_HEREDOC_COMMIT = quietCommitWith(/"\$\(cat <<'?(\w+)'?\n(.+)\n[\s\S]*?\1\n\)"/.source);

/** As git reports it. With `-q` it reports only a failure, so the message is taken from the command. */
function commitMade(command: string, outcome: Run["outcome"], output: string): string | undefined {
  if (!command.includes("commit") || command.includes("git init")) return undefined;
  const [, id, subject] = /^\[[^\]\n]* ([\da-f]{7,})\] (.*)/m.exec(output) ?? [];
  if (id) return `${id} ${subject}`;
  if (outcome !== "passed" || /nothing (?:added )?to commit|no changes added|^(?:fatal|error):/m.test(output))
    return undefined;
  const start = command.slice(0, 2000);
  return (QUIET_COMMIT.exec(start) ??
    QUIET_ONE_WORD_COMMIT.exec(start) ??
    QUIET_HEREDOC_COMMIT.exec(command.slice(0, 5000)))?.[2];
}

/** Only at the start of the line and before `&&`, where it surely ran and the exit code tells how. */
const RESET_BACK = /^git reset (?:-q |--(?:soft|mixed|hard|keep) )*HEAD(?:~(\d*)|\^)(?: -[\w-]+)*\s*(?:&&|$)/;
const AMEND = /\bgit commit\b[^"'\n&;]* --amend\b/;
const MOVES_OR_HOLDS_HEAD =
  /\b(?:git (?:-C|merge|pull|rebase|cherry-pick|revert|am|checkout|switch|branch|tag|worktree|reset)|gh pr|cd|pushd) /;

/** Whether HEAD may now be another commit than the latest on record, or another branch may hold that one. */
function losesTrack(command: string, hasCommitted: boolean): boolean {
  const attempts = command.split("git commit").length - 1;
  return MOVES_OR_HOLDS_HEAD.test(command) || attempts > (hasCommitted ? 1 : 0);
}

const hasPushed = (command: string, output: string): boolean =>
  /\bgit (?:-C \S+ )?push\b/.test(command) && / -> |up-to-date/.test(output) && !output.includes("rejected");

export function noteCommits(progress: Progress, command: string, outcome: Run["outcome"], output: string): void {
  const commit = commitMade(command, outcome, output);
  const start = command.slice(0, 2000);
  const reset = outcome === "passed" ? RESET_BACK.exec(start) : null;
  const isTrackLost = losesTrack(start.slice(reset?.[0].length), commit !== undefined);
  if (isTrackLost) for (const each of progress.commits) each.mayRemain = true;
  const takenBack = (reset ? Number(reset[1] || 1) : 0) + (commit && AMEND.test(start) ? 1 : 0);
  const left = progress.commits.length - takenBack;
  // One that was pushed is still on the remote.
  progress.commits = progress.commits.filter(({ isPushed, mayRemain }, index) => isPushed || mayRemain || index < left);
  if (commit)
    append(progress.commits, { text: keep(commit), at: progress.clock, mayRemain: isTrackLost }, MOST_COMMITS);
  if (outcome !== "passed" || !hasPushed(command, output)) return;
  for (const each of progress.commits) each.isPushed = true;
  progress.pushedAt = progress.clock;
}
