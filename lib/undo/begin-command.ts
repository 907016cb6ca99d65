// Takes the snapshot before a command.
import { realPath } from "../commands/disk.ts";
import { clientPid } from "../contract/client.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { hasCode } from "../system/errors.ts";
import { projectDir } from "../system/places.ts";
import { asString } from "../text/json.ts";
import { head } from "../text/shorten.ts";
import type { Unprotected } from "./before-call.ts";
import { intentIn, intentOf } from "./intent.ts";
import { pathFrom, rootsOf } from "./roots.ts";
import { FileSaver, SAVING_MS } from "./save/file-saver.ts";
import { reportGaps, unprotectedIn } from "./save/gaps.ts";
import { readLatest, saveLatest, takeSnapshot } from "./save/take-snapshot.ts";
import { usingStore } from "./store/exclusion.ts";
import { type Limits, randomId } from "./store/layout.ts";
import { markPending, namedBy, type OpenCommand, openCommands, saveOpen } from "./store/records.ts";
import { countAdded } from "./store/tally.ts";

/** Far enough past what is ever shown that a secret there is still recognised. */
const KEPT_LENGTH = 2000;

type Call = HookEvent<"PreToolUse">;

/** The commands of one batch run in turn, and the start of the next is the first news of the last one's end. */
async function finishEarlier({ session_id, agent_id }: Call, limits: Limits, warn: Warn, deadlineMs: number) {
  const ended = openCommands(session_id).filter(({ agent, isBackground }) => agent === agent_id && !isBackground);
  if (ended.length === 0) return;
  const { finishForLater } = await import("./finish-commands.ts");
  await finishForLater(ended, limits, warn, deadlineMs);
}

export async function beginCommand(event: Call, limits: Limits, warn: Warn): Promise<Unprotected[]> {
  const { cwd, tool_input: input } = event;
  const command = asString(input.command);
  const intent = intentOf(command, cwd);
  const roots = rootsOf(projectDir(cwd), [...intent.folders.map(realPath), ...namedBy(intent)]);
  await finishEarlier(event, limits, warn, Date.now() + SAVING_MS);
  const deadlineMs = Date.now() + SAVING_MS;

  async function begin(root: string): Promise<Unprotected[]> {
    const saver = new FileSaver(limits, deadlineMs);
    const own = intentIn(root, intent);
    const wanted = { working: pathFrom(root, realPath(projectDir(cwd))), named: namedBy(own), paths: [] };
    const earlier = readLatest(root);
    const latest = await takeSnapshot(root, wanted, earlier, saver);
    const open: OpenCommand = {
      id: randomId(),
      root,
      session: event.session_id,
      command: head(command, KEPT_LENGTH),
      startedMs: Date.now(),
      intent: own,
      before: latest.snapshot,
      clientPid: clientPid(),
      agent: event.agent_id,
      toolUseId: event.tool_use_id,
      isBackground: event.tool_name === "Monitor" || input.run_in_background === true,
      told: [],
    };
    saveOpen(open);
    markPending(open);
    saveLatest(latest, earlier);
    countAdded(saver.content.addedBytes);
    reportGaps(latest, earlier, saver, warn);
    return unprotectedIn(root, latest.snapshot, own);
  }

  try {
    const unprotected: Unprotected[] = [];
    for (const root of roots) unprotected.push(...(await usingStore(() => begin(root))));
    return unprotected;
  } catch (error) {
    // Half a snapshot must not be what keeps the disk full.
    if (hasCode(error, "ENOSPC", "EDQUOT")) (await import("./store/prune.ts")).pruneStore(limits);
    throw error;
  }
}
