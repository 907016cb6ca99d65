import { chosenFeatures } from "../contract/install-record.ts";
import { join, resolve } from "../deps/path.ts";
import { applyToLiveCopy, removeEmptyFolders } from "../install/apply.ts";
import { bundleFiles } from "../install/bundle.ts";
import { copyChanges } from "../install/changes.ts";
import { batonVersion, isCheckout, readManifest } from "../install/manifest.ts";
import { listFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { COPY_PATH } from "../system/standard-folders.ts";
import { quotedIfNeeded } from "../text/shell-word.ts";
import { parse } from "./command.ts";
import { CHOICE_HELP, CHOICE_OPTIONS, typedChoice } from "./install-options.ts";
import { sayWhatIsKept } from "./install-report.ts";
import { say } from "./output.ts";

export const help = `Usage: baton bundle DIR [OPTIONS]

Writes a self-contained folder. Copy it into .claude/hooks and paste its settings, or use it as a plugin.
DIR must be new, empty or an earlier bundle.

${CHOICE_HELP}`;

function instructions(folder: string, hasSkill: boolean): string {
  return `Wrote Baton ${batonVersion()} to ${folder}

As a drop-in, from a project's root (or from your home, for all projects):
  mkdir -p .claude/${COPY_PATH} && cp -r ${quotedIfNeeded(folder)}/. .claude/${COPY_PATH}${
    hasSkill ? `\n  cp -r ${quotedIfNeeded(join(folder, "skills"))} .claude/` : ""
  }
  Then paste its project-settings.json (or user-settings.json) into .claude/settings.json.

As a plugin, for one launch or for good:
  claude --plugin-dir ${quotedIfNeeded(folder)}
  claude plugin marketplace add ${quotedIfNeeded(folder)} && claude plugin install baton@baton`;
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(args, CHOICE_OPTIONS, 1);
  if (!positionals[0]) throw new Error("Name the folder to write: baton bundle DIR");
  const folder = resolve(positionals[0]);
  if (runtime.stat(folder)?.isDirectory === false) throw new Error(`${folder} is not a folder.`);
  const isFree = listFolder(folder).every((name) => name === ".git") || (readManifest(folder) && !isCheckout(folder));
  if (!isFree) throw new Error(`${folder} holds other files. Name a new folder, such as ${join(folder, "baton")}`);

  const choice = typedChoice(values) ?? {};
  const changes = copyChanges(folder, await bundleFiles(choice));
  applyToLiveCopy(folder, changes);
  removeEmptyFolders(folder, changes);
  sayWhatIsKept(changes);
  say(instructions(folder, chosenFeatures(choice).includes("handoff")));
}
