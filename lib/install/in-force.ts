import { type LoadedConfig, loadConfig } from "../config/load.ts";
import { isProjectsOwn } from "../config/trust.ts";
import { choiceOf, chosenFeatures } from "../contract/install-record.ts";
import { isProtectionKey } from "../contract/precedence.ts";
import { realFolder } from "../system/read-files.ts";

/** The config as these copies obey it together: the project's own needs no trust, but another copy's guard outranks it. */
export function configInForce(project: string, copies: string[]): Promise<LoadedConfig> {
  const others = copies.filter((copy) => !isProjectsOwn(project, realFolder(copy)));
  const hasOwnCopy = others.length < copies.length;
  const hasOtherGuard = others.some((copy) => chosenFeatures(choiceOf(copy)).includes("guard"));
  return loadConfig(project, (name) => hasOwnCopy && !(hasOtherGuard && isProtectionKey(name)));
}
