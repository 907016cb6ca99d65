#!/bin/sh
// 2>/dev/null || set +eu; baton_script=$0; [ -L "$0" ] && baton_script=$(readlink -f -- "$0"); baton_lib=${baton_script%/*}/../lib; command . "$baton_lib/launch.sh"; [ "$BATON_DISABLE" ]; exit
import { announced } from "../lib/autopilot/presence.ts";
import { keepLocalConfigOutOfGit } from "../lib/config/local.ts";
import { combine, roomBeside } from "../lib/contract/answers.ts";
import { joinPostscripts } from "../lib/contract/between-features.ts";
import { runHook } from "../lib/contract/run.ts";
import { sessionFacts } from "../lib/facts/facts.ts";
import { armGate } from "../lib/gate/gate.ts";
import { restoreHandoff } from "../lib/handoff/start/restore.ts";
import { pinnedContext } from "../lib/pins/context.ts";
import { lookUpHint } from "../lib/search/hint.ts";
import { projectDir } from "../lib/system/standard-folders.ts";
import { remindOfLosses } from "../lib/undo/reminder.ts";

runHook("SessionStart", async (event, feature) => {
  const facts = await feature("facts", (config) => sessionFacts(event, config));
  const pins = await feature("handoff", (_config, warn) => pinnedContext(event, warn));
  const losses = await feature("undo", (config, warn) => remindOfLosses(event, config, warn));
  const postscript = joinPostscripts(losses, lookUpHint);
  const handoff = await feature("handoff", (config, warn) =>
    restoreHandoff(event, config, warn, { limit: roomBeside(facts, pins), postscript }),
  );
  await feature("gate", (config) => armGate(event, config));
  await feature("handoff", () => keepLocalConfigOutOfGit(projectDir(event.cwd)));
  return combine({ additionalContext: pins }, announced(event, handoff), { additionalContext: facts });
});
