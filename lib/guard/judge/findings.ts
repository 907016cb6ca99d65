import { type Effect, type Finding, type GitEffect, isFileEffect, isGitEffect } from "../../commands/effects.ts";
import { judgeExposure } from "../secrets/exposure.ts";
import type { Situation } from "../situation.ts";
import { Ledger } from "./ledger.ts";
import { Surroundings } from "./surroundings.ts";

/** Judges one line's effects, in their order, against the files and repositories as they really are. */
export async function findingsIn(effects: Effect[], situation: Situation): Promise<Finding[]> {
  const around = new Surroundings(situation);
  const ledger = new Ledger(around.repositoryOf);
  const findings: (Finding | undefined)[] = [];
  const lastStaging = new Map<string, GitEffect>();
  for (const effect of effects) {
    if (effect.kind === "harm") findings.push(effect);
    else if ("origin" in effect) findings.push(await judgeExposure(effect, around));
    else if (isFileEffect(effect) && effect.kind !== "read") {
      findings.push(...(await (await import("./writes.ts")).judgeFile(effect, around, ledger)));
      ledger.record(effect);
    } else if (isGitEffect(effect)) {
      findings.push(await (await import("./git.ts")).judgeGit(effect, around, ledger));
      ledger.record(effect);
      if (effect.kind === "stage") lastStaging.set(effect.folder, effect);
    }
  }
  for (const effect of lastStaging.values())
    findings.push(await (await import("./git.ts")).judgeIndex(effect, around, ledger));
  return findings.filter((finding) => finding !== undefined);
}
