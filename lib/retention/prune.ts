// Removes what has grown old in the state. Each feature says which folders it has and how long it keeps them.

import { type Config, loadConfig } from "../config/load.ts";
import { pendingRetention } from "../contract/pending.ts";
import { projectHooksRetention } from "../contract/project-hooks.ts";
import { join } from "../deps/path.ts";
import { factsRetention } from "../facts/retention.ts";
import { formatRetention } from "../format/retention.ts";
import { gateRetention } from "../gate/retention.ts";
import { guardRetention } from "../guard/retention.ts";
import { handoffRetention } from "../handoff/retention.ts";
import { maskRetention } from "../mask/retention.ts";
import { notifyRetention } from "../notify/retention.ts";
import { searchRetention } from "../search/retention.ts";
import { unlessMissing } from "../system/errors.ts";
import { listFolder, modifiedAt } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { stateDir } from "../system/standard-folders.ts";
import type { Retention } from "../system/state-records.ts";
import { DAY } from "../text/age.ts";
import { undoRetention } from "../undo/retention.ts";

const FEATURES: ((config: Config) => Retention[])[] = [
  pendingRetention,
  projectHooksRetention,
  handoffRetention,
  factsRetention,
  formatRetention,
  gateRetention,
  guardRetention,
  maskRetention,
  notifyRetention,
  searchRetention,
  undoRetention,
];

function removeOld({ folder, days, isKept }: Retention): void {
  const before = Date.now() - days * DAY;
  for (const name of listFolder(join(stateDir(), folder))) {
    const path = join(stateDir(), folder, name);
    const isOld = (modifiedAt(path) ?? before) < before;
    if (isOld && (name.endsWith(".tmp") || !isKept?.(name))) unlessMissing(() => runtime.removeTree(path));
  }
}

export async function pruneState(project: string): Promise<void> {
  const { config } = await loadConfig(project);
  for (const retention of FEATURES.flatMap((declare) => declare(config))) {
    if (retention.days > 0) removeOld(retention);
    await retention.tidy?.();
  }
}
