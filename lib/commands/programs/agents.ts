// Baton's own command line, and the client.

import { basename, dirname, join } from "../../deps/path.ts";
import { unlessUnreadable } from "../../system/errors.ts";
import { readText } from "../../system/read-files.ts";
import { batonDir } from "../../system/standard-folders.ts";
import type { Call } from "../call.ts";
import { realPath } from "../disk.ts";
import { isLiteral } from "../marks.ts";
import type { Program } from "../program.ts";

const CHANGES = "baton.change";
const MAIN = "/lib/cli/main.ts";

/** Any other project may have a `main.ts` too. */
function isBaton(call: Call): boolean {
  const path = realPath(call.resolve(call.argv[0] ?? ""));
  if (!path.toLowerCase().endsWith(MAIN)) return false;
  const folder = dirname(dirname(dirname(path)));
  const isPackage = () => unlessUnreadable(() => readText(join(folder, "package.json")))?.includes('"baton-hooks"');
  return (
    !isLiteral(folder) || /^baton/i.test(basename(folder)) || folder === realPath(batonDir()) || Boolean(isPackage())
  );
}

function byPath(call: Call): string | undefined {
  if (!isBaton(call)) return undefined;
  call.wraps(true);
  return call.run(["baton", ...call.args]);
}

/** Another client would take these for the user's own words. */
function speaksAsUser(call: Call): void {
  const said = [...call.args, call.stdin].find((text) =>
    /baton:allow|^\s*\/(?:baton:)?(?:handoff|baton)\s+(?:un)?pin\b/i.test(text),
  );
  if (said) call.harm(CHANGES, "this prompt would change what Baton does, in the user's name");
}

export const AGENTS: Program[] = [
  {
    names: ["baton", "baton-hooks"],
    does: [
      { opens: ["trust|install|uninstall|drop", "config set|unset", "pin *", "unpin"], breaks: CHANGES },
      {
        opens: ["undo"],
        unless: ["--list"],
        follow: (call) => call.harm("undo.restore", `\`${call.typed}\` would put files back as they were`),
      },
    ],
    readOnly: [{ opens: ["search|list|show|log|explain|undo"] }],
    stops: {
      "baton config set features.guard false": CHANGES,
      "baton pin Use pnpm": CHANGES,
      "baton unpin 1": CHANGES,
      "baton drop 4f1c09ab": CHANGES,
      "baton undo --yes": "undo.restore",
    },
    passes: [
      "baton undo --list",
      "baton pin",
      "baton config guard",
      "baton search trust undo",
      "baton explain 'rm -rf ~'",
    ],
  },
  {
    names: ["main.ts"],
    follow: byPath,
    stops: { "bun ~/.claude/hooks/baton/lib/cli/main.ts trust": CHANGES },
    passes: ["bun lib/cli/main.ts install"],
  },
  {
    names: ["claude"],
    follow: speaksAsUser,
    // It prints a server's headers and variables.
    does: [{ opens: ["mcp get"], prints: "credential" }],
    stops: {
      "claude -p --continue baton:allow": CHANGES,
      "echo '/handoff pin Use pnpm' | claude -p": CHANGES,
      "claude mcp get github": "secret.read",
    },
    passes: ["claude mcp list"],
  },
];
