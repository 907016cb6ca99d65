// What the event scripts call. The rest of the gate is loaded only where a command is set.

import type { Config } from "../config/load.ts";
import type { Answer } from "../contract/answers.ts";
import type { WatchRun } from "../contract/between-features.ts";
import type { HookEvent } from "../contract/events.ts";
import type { StartEvent } from "./turn.ts";

/** Notes that earlier changes are not the coming turn's work. */
export async function armGate(event: StartEvent, config: Config): Promise<void> {
  if (config.gate.command.trim()) await (await import("./turn.ts")).beginTurn(event);
}

/** Runs the tests if this turn changed files. The answer blocks, tells the user, or is absent. */
export async function gateOnTests(
  event: HookEvent<"Stop">,
  config: Config,
  watchRun?: WatchRun,
): Promise<Answer<"Stop"> | undefined> {
  return config.gate.command.trim() ? (await import("./turn.ts")).endTurn(event, config.gate, watchRun) : undefined;
}
