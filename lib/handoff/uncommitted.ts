import { join } from "../deps/path.ts";
import { uncommittedChanges } from "../git/run.ts";
import { machineSecrets } from "../secrets/machine.ts";
import { redact } from "../secrets/redact.ts";
import { exists } from "../system/read-files.ts";
import { type Item, printable } from "./document/item.ts";

/** Under a plugin install, all of SessionEnd gets 1.5 seconds. */
const GIT_TIMEOUT_MS = 1000;
const MOST_LISTED = 100;

/** Undefined without git, or when it could not say. */
export async function uncommittedFiles(worktree: string): Promise<Item[] | undefined> {
  if (!exists(join(worktree, ".git"))) return undefined;
  // A handoff without this list is better than none.
  const asking = uncommittedChanges(worktree, [], GIT_TIMEOUT_MS).catch(() => undefined);
  // Redacting needs these, and finding them takes about as long as git does.
  machineSecrets();
  const changes = await asking;
  if (!changes) return undefined;
  const listed = changes
    .slice(0, MOST_LISTED)
    .map(({ status, path }) => ({ text: redact(printable(path)), git: status.trim() }));
  return changes.length > MOST_LISTED ? [...listed, { text: `and ${changes.length - MOST_LISTED} more` }] : listed;
}
