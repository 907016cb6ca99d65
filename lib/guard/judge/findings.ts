import { type Effect, type Finding, type GitEffect, isFileEffect, isGitEffect } from "../../commands/effects.ts";
import { judgeExposure } from "../secrets/exposure.ts";
import type { Situation } from "../situation.ts";
import { EarlierSteps } from "./earlier-steps.ts";
import { Surroundings } from "./surroundings.ts";
import { judgeFile } from "./writes.ts";

/**
 * Judges one line's effects, in their order, against the files and repositories as they really are. What deletes, moves
 * or asks git is imported late, so that a Read or an Edit does not load it.
 */
export async function findingsIn(effects: Effect[], situation: Situation): Promise<Finding[]> {
  const around = new Surroundings(situation);
  const earlier = new EarlierSteps(around);
  const findings: (Finding | undefined)[] = [];
  const lastStaging = new Map<string, GitEffect>();
  const judged = new Set<string>();
  // A loop or a long chain may delete the same folder, or search it, again and again.
  const isRepeat = (key: string) => judged.size === judged.add(key).size;
  for (const effect of effects) {
    if (effect.kind === "harm") findings.push(effect);
    else if ("origin" in effect) {
      if (!isRepeat(JSON.stringify(effect))) findings.push(await judgeExposure(effect, around));
    } else if (isFileEffect(effect) && effect.kind !== "read") {
      const isSame =
        effect.kind === "delete" && isRepeat(JSON.stringify({ ...effect, route: earlier.stateOn(effect.route) }));
      if (!isSame) findings.push(...(await judgeFile(effect, around, earlier)));
      earlier.record(effect);
    } else if (isGitEffect(effect)) {
      findings.push(await (await import("./git.ts")).judgeGit(effect, around, earlier));
      earlier.record(effect);
      if (effect.kind === "stage") lastStaging.set(effect.folder, effect);
    }
  }
  for (const effect of lastStaging.values())
    findings.push(await (await import("./git.ts")).judgeIndex(effect, around, earlier));
  return findings.filter((finding) => finding !== undefined);
}
