import type { Rule } from "./rule.ts";

export const GIT = {
  "git.discard-changes": {
    verdict: "ask",
    about: "Discarding uncommitted changes or untracked files",
    instead: "Run `git stash`, which clears the same and keeps a copy.",
    stops: ["git reset --hard", "git checkout -- ."],
    passes: ["git restore --staged .", "git stash && git reset --hard"],
  },
  "git.drop-stash": {
    verdict: "ask",
    about: "Dropping a stash",
    instead: "See what it holds with `git stash show -p`, or keep it with `git stash branch NAME`.",
    stops: ["git stash clear"],
    passes: ["git stash pop"],
  },
  "git.delete-branch": {
    verdict: "ask",
    about: "Force-deleting a branch whose commits are on no other",
    instead: "Keep its commits first, with `git tag old/NAME NAME` in a call of its own.",
    stops: ['git branch -D "$(cat name.txt)"'],
    passes: ["git branch -D main"],
  },
  "git.erase-history": {
    verdict: "ask",
    about: "Rewriting all history, or expiring the reflog",
    instead: "Keep a copy first with `cp -R .git /tmp/history`, and let the user decide.",
    stops: ["git reflog expire --expire=now --all"],
    passes: ["git reflog"],
  },
  "git.force-push": {
    verdict: "deny",
    about: "A force push, in any spelling",
    instead:
      "Run `git pull --rebase && git push`. On a feature branch of your own, `git push --force-with-lease` passes.",
    stops: ["git push origin +main", "git push -f"],
    passes: ["git push --force --dry-run"],
  },
  "git.force-with-lease": {
    verdict: "deny",
    about: "A push with a lease to the default branch or a release branch",
    instead: "Push to a new branch with `git push origin HEAD:NEW-NAME`, or leave the force push to the user.",
    stops: [
      "git push --force-with-lease origin main",
      "git push --force-with-lease origin HEAD:release/2.1",
      "git switch main && git push --force-with-lease",
    ],
    passes: [
      "git push --force-with-lease origin feature/login",
      'git push --force-with-lease origin "$(git branch --show-current)"',
    ],
  },
  "git.delete-remote": {
    verdict: "ask",
    about: "Deleting a remote branch, tag, release, package or repository",
    instead: "Check that nothing depends on it, and leave the deleting to the user.",
    stops: ["git push origin :staging"],
    passes: ["git branch -dr origin/staging"],
  },
} satisfies Record<string, Rule>;
