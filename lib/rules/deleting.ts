import type { Rule } from "./rule.ts";

export const DELETING = {
  "delete.vital": {
    verdict: "deny",
    about: "Deleting the system, the home folder, the project or its history",
    instead: 'Name the files that should go, and write variables as in `rm -rf "dist/${NAME:?}"`.',
    stops: ['rm -rf "$BUILD_DIR"/*', "rm -rf ~", "rm -rf .git"],
    passes: ["rm -f .git/index.lock"],
  },
  "delete.outside": {
    verdict: "deny",
    about: "A recursive or wildcard delete outside the project",
    instead: "List it with `ls -la PATH`, and leave the deleting to the user.",
    stops: ['T=~/Documents; rm -rf "$T"', "rm ~/Downloads/*.pdf"],
    passes: ["rm -rf /tmp/build"],
  },
  "delete.outside-file": {
    verdict: "ask",
    about: "Deleting one file outside the project",
    instead: "Check it with `ls -l FILE`, and leave the deleting to the user.",
    stops: ["rm ~/Documents/thesis.md"],
    passes: ["rm /tmp/notes.md"],
  },
  "delete.uncommitted": {
    verdict: "ask",
    about: "A recursive or wildcard delete of what exists nowhere else",
    instead: "Run `git stash push -u -- PATH` first, or delete single files by name.",
    stops: ["rm -rf src", "rm -rf packages", "mv src /tmp/old && rm -rf /tmp/old"],
    passes: ["rm -rf docs dist", "git stash -u && rm -rf src"],
  },
  "delete.unsaved": {
    verdict: "ask",
    about: "A loss in the project that undo could not bring back",
    instead: "Move it aside with `mv FILE FILE.old`, or let the user decide.",
    stops: [],
    passes: [],
  },
  "delete.unknown-target": {
    verdict: "ask",
    about: "A delete whose target cannot be known beforehand",
    instead: 'Print the target first, as with `echo "$TARGET"`, then delete it by its literal path.',
    stops: ['rm -rf "$(cat list.txt)"'],
    passes: ['rm -rf "$(mktemp -d)"'],
  },
  "delete.remote": {
    verdict: "ask",
    about: "A delete on another machine or in a container",
    instead: "Look first, as with `ssh HOST ls -la PATH`.",
    stops: ["ssh web rm -rf /srv/uploads"],
    passes: ["ssh web rm -rf app/node_modules"],
  },
  "overwrite.outside": {
    verdict: "ask",
    about: "Overwriting or truncating a file outside the project",
    instead: "Append, as in `echo TEXT >> FILE`, or edit the lines that should change.",
    stops: [
      "echo x > ~/.bashrc",
      "mv README.md ~/a.md; mv docs/guide.md ~/a.md",
      "cp README.md /Library/LaunchDaemons/a.plist",
    ],
    passes: ["echo x >> ~/.bashrc", "echo x > ~/new.md"],
  },
  "move.outside": {
    verdict: "ask",
    about: "Moving away the project, or a folder outside it",
    instead: "Copy it: `cp -Rn FROM TO`.",
    stops: ["mv ~/Documents /tmp"],
    passes: ["mv ~/Downloads/invoice.pdf docs/"],
  },
} satisfies Record<string, Rule>;
