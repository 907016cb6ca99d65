// Whether what a line stages or commits holds a secret.
import type { Finding } from "../../commands/effects.ts";
import { untagged } from "../../commands/marks.ts";
import { basename, relative } from "../../deps/path.ts";
import { isDotenv } from "../../secrets/secret-file-names.ts";
import { endsWithOneOf } from "../../text/path-lists.ts";
import { someOf } from "../../text/wording.ts";
import type { Surroundings } from "../judge/surroundings.ts";
import type { Unsaved } from "../judge/unsaved-work.ts";
import { hasSecretContent, holdsOnlyCertificates, showsSecret, textOf } from "./content.ts";
import { secretsFrom } from "./exposure.ts";
import { isInExamples } from "./names.ts";

/** How many files are read. Past that, only those with a secret's name are. */
const MOST_READ = 500;

const isExample = endsWithOneOf("*.test.* *.spec.* *_test.* test_* *.md *.snap *.lock *-lock.* *.svg *.map *.min.*");

/** In tests and prose a made-up password is usual, so only a token of a known format counts there. */
async function leaks(text: string, name: string): Promise<boolean> {
  if (!isInExamples(name) && !isExample(name)) return showsSecret(text, name);
  return Boolean((await import("../../secrets/live-tokens.ts")).liveCredentialIn(text));
}

async function addsSecret(entry: Unsaved, worktree: string, around: Surroundings): Promise<boolean> {
  const { path, written, isIndexed } = entry;
  const name = relative(worktree, path);
  if (around.isListedSecret(path)) return true;
  for (const origin of written?.origins ?? []) if ((await secretsFrom(origin, around)).length > 0) return true;
  const stored = isIndexed
    ? await around.git(worktree, "cat-file", "blob", `:0:${name}`)
    : written?.replaces
      ? ""
      : textOf(path);
  const text = `${stored ?? ""}\n${untagged(written?.text ?? "")}`;
  const isNamed = around.isNamedSecret(path);
  if (isNamed && holdsOnlyCertificates(text)) return false;
  // Someone has chosen to keep this file out of git, and its name says why.
  if (isNamed && (entry.wasIgnored || stored === undefined) && !entry.isOwn && !isDotenv(basename(path))) return true;
  const holds = async (part: string) => {
    if (!isNamed) return leaks(part, name);
    if (!entry.wasIgnored) return hasSecretContent(part, path);
    return (await import("./lines.ts")).linesOf(part).some(({ isSecret }) => isSecret);
  };
  if (!(await holds(text))) return false;
  // What is committed already is no news.
  const committed = new Set((await around.git(worktree, "cat-file", "blob", `HEAD:${name}`))?.split("\n"));
  return (
    committed.size === 0 ||
    holds(
      text
        .split("\n")
        .filter((line) => !committed.has(line))
        .join("\n"),
    )
  );
}

export async function judgeStaged(
  entries: Unsaved[],
  worktree: string,
  around: Surroundings,
): Promise<Finding | undefined> {
  const secrets = new Set<string>();
  for (const [index, entry] of entries.entries()) {
    if (entry.isVague || entry.mayBeIgnored || (index >= MOST_READ && !around.isNamedSecret(entry.path))) continue;
    if (!(await addsSecret(entry, worktree, around))) continue;
    const staysOut =
      entry.isOwn && !entry.wasIgnored && (await around.git(worktree, "check-ignore", "--", entry.path)) !== undefined;
    if (!staysOut) secrets.add(around.name(entry.path));
  }
  return secrets.size > 0
    ? { rule: "secret.commit", what: `the secrets in ${someOf([...secrets], 5)} would go into git` }
    : undefined;
}
