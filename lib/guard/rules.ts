// What each rule is for, in the words of its reason. The tests run the examples in docs/guard.md.

import { show } from "../commands/marks.ts";
import type { RuleId } from "../config/sections/guard.ts";
import { shortText } from "../secrets/short-text.ts";
import type { Objection } from "./judge/index.ts";

interface Rule {
  about: string;
  /** Every command in backticks here passes the guard. */
  instead: string;
}

export const RULES: Record<RuleId, Rule> = {
  "delete.vital": {
    about: "Deleting the system, the home folder, the project or its git history",
    instead: 'Name the files that should go, and write variables as in `rm -rf "dist/${NAME:?}"`.',
  },
  "delete.outside": {
    about: "A recursive or wildcard delete outside the project",
    instead: "List it with `ls -la PATH`, and leave the deleting to the user.",
  },
  "delete.outside-file": {
    about: "Deleting one file outside the project",
    instead: "Check it with `ls -l FILE`, and leave the deleting to the user.",
  },
  "delete.uncommitted": {
    about: "A recursive or wildcard delete that takes uncommitted work with it",
    instead: "Run `git stash -u` first, or delete single files by name.",
  },
  "delete.unknown-target": {
    about: "A delete whose target cannot be known beforehand",
    instead: 'Print the target first, as with `echo "$TARGET"`, then delete it by its literal path.',
  },
  "delete.remote": {
    about: "A delete on another machine or in a container",
    instead: "Look first, as with `ssh HOST ls -la PATH`.",
  },
  "overwrite.outside": {
    about: "Overwriting or truncating a file outside the project",
    instead: "Append, as in `echo TEXT >> FILE`, or edit the lines that should change.",
  },
  "move.outside": {
    about: "Moving away the project, or a folder outside it",
    instead: "Copy it: `cp -Rn FROM TO`.",
  },
  "git.discard-changes": {
    about: "Discarding uncommitted changes or untracked files",
    instead: "Run `git stash -u`, which clears the work tree and keeps a copy.",
  },
  "git.drop-stash": {
    about: "Dropping a stash",
    instead: "See what it holds with `git stash show -p`, or keep it with `git stash branch NAME`.",
  },
  "git.delete-branch": {
    about: "Force-deleting a branch whose commits are on no other",
    instead: "Use `git branch -d NAME`, which deletes only what is merged.",
  },
  "git.erase-history": {
    about: "Rewriting all history, or expiring the reflog",
    instead: "Try it in a copy: `git clone . /tmp/copy && git -C /tmp/copy filter-repo OPTIONS`.",
  },
  "git.force-push": {
    about: "A force push, in any spelling",
    instead: "Run `git pull --rebase && git push`, or push to a new branch with `git push origin HEAD:NEW-NAME`.",
  },
  "git.force-with-lease": {
    about: "A force push with a lease",
    instead: "Push to a new branch with `git push origin HEAD:NEW-NAME`, or leave the force push to the user.",
  },
  "git.delete-remote": {
    about: "Deleting a remote branch, tag, release, package or repository",
    instead: "See what is there with `git ls-remote origin`, and leave the deleting to the user.",
  },
  "secret.read": {
    about: "Printing a secret",
    instead:
      "Read the example file, list its names with `grep -o '^[A-Z0-9_]*=' .env`, or load it unseen with `source .env`.",
  },
  "secret.copy": {
    about: "Copying, packing or uploading a secret",
    instead: "Give the program its path, as in `node --env-file=.env app.js`.",
  },
  "secret.overwrite": {
    about: "Overwriting, editing or deleting a secret",
    instead: "Add a line with `echo NAME=value >> .env`, or ask the user to make the change.",
  },
  "disk.wipe": {
    about: "Formatting, partitioning or overwriting a disk",
    instead: "Check the device with `lsblk -f`, and give the user the command to run.",
  },
  "system.damage": {
    about: "Resetting the system's permissions, or removing a crontab, account or backup",
    instead: "Change only the entry that is wrong, as with `chmod u+w FILE`.",
  },
  "database.drop": {
    about: "Dropping, emptying or resetting a database or table",
    instead: "Take a dump first, as with `pg_dump NAME > /tmp/backup.sql`, and let the user decide.",
  },
  "volume.destroy": {
    about: "Removing container volumes or virtual machines",
    instead: "Stop it and keep its data, as with `docker compose down`.",
  },
  "infrastructure.destroy": {
    about: "Destroying cloud or cluster resources",
    instead: "Preview it, as with `terraform plan -destroy` or `kubectl delete KIND NAME --dry-run=client`.",
  },
  "download.run": {
    about: "Running a download unread",
    instead: "Save it with `curl -fsSL URL -o /tmp/install.sh`, read it, and run it in a later call.",
  },
  "path.protected": {
    about: "Changing one of `guard.protectedPaths`",
    instead: "Leave it as it is, and tell the user what should change.",
  },
  "baton.change": {
    about: "Changing Baton's files, its config or the hook settings",
    instead: "Tell the user what should change.",
  },
  "prompt.credential": {
    about: "A prompt that holds a live-looking credential",
    instead: "Put it in a file or an environment variable, and name that instead.",
  },
};

/** File names and commands are foreign text, and may hold credentials or escape sequences. */
export const printable = (text: string): string => shortText(show(text), 600);

/** Names the rule, the loss and a safe way on, for each of the first few rules that object. */
export function reasonFor(objections: Objection[]): string {
  const byRule = [...Map.groupBy(objections, ({ rule }) => rule)].slice(0, 3);
  const paragraphs = byRule.map(([rule, found]) => {
    const losses = found.slice(0, 3).map(({ what }) => printable(what));
    const rest = found.length > 3 ? `; and ${found.length - 3} more` : "";
    const instead = rule === "guard.commands" ? "Ask the user how to go on." : RULES[rule].instead;
    return `Baton (${rule}): ${losses.join("; ")}${rest}. ${instead}`;
  });
  return paragraphs.join("\n");
}
