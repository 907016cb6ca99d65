import type { Rule } from "./rule.ts";

export const OWN = {
  "path.protected": {
    verdict: "deny",
    about: "Changing one of `guard.protectedPaths`",
    instead: "Leave it as it is, and tell the user what should change.",
    stops: [],
    passes: [],
  },
  "baton.change": {
    verdict: "ask",
    about: "Changing Baton's files, config, pins or handoffs, or the hook settings",
    instead: "Tell the user what should change.",
    stops: ["echo {} > .claude/baton.json", "baton trust"],
    passes: ["cat .claude/baton.json"],
  },
  "undo.restore": {
    verdict: "ask",
    about: "Restoring files with `baton undo`",
    instead: "`baton undo --list` names the files.",
    stops: ["baton undo --yes"],
    passes: ["baton undo --list"],
  },
} satisfies Record<string, Rule>;
