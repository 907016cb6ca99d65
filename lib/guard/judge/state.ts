import { type Effect, type Finding, isFileEffect, type Situation } from "../../commands/effects.ts";
import { judgeFile } from "./files.ts";
import { judgeGit } from "./git.ts";
import { Ledger } from "./ledger.ts";
import { Places } from "./places.ts";

/** Judges one line's effects, in their order, against the files and repositories as they really are. */
export function stateJudge(situation: Situation): (effect: Effect) => Promise<(Finding | undefined)[]> {
  const [places, ledger] = [new Places(situation), new Ledger()];
  return async (effect) => {
    const findings = isFileEffect(effect) ? await judgeFile(effect, places, ledger) : [];
    if ("folder" in effect) findings.push(await judgeGit(effect, places, ledger));
    ledger.record(effect);
    return findings;
  };
}
