// Takes the snapshot before a command.
import { realEntry, realPath } from "../commands/disk.ts";
import { clientPid } from "../contract/client.ts";
import type { HookEvent } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { hasCode } from "../system/errors.ts";
import { projectDir } from "../system/standard-folders.ts";
import { asString } from "../text/json.ts";
import { head } from "../text/shorten.ts";
import type { Foresight } from "./foresee.ts";
import { recordNewFiles } from "./new-files.ts";
import { pathFrom, rootOf, rootsOf } from "./roots.ts";
import { FileSaver } from "./save/file-saver.ts";
import { reportGaps, type Unprotected, unprotectedIn } from "./save/gaps.ts";
import type { EarlyStatus } from "./save/status.ts";
import { readLatest, saveLatest, takeSnapshot } from "./save/take-snapshot.ts";
import { usingStore } from "./store/exclusion.ts";
import { type Limits, randomId, SAVING_MS } from "./store/layout.ts";
import {
  type Intent,
  isUnfinished,
  markPending,
  namedBy,
  type OpenCommand,
  openCommands,
  saveOpen,
} from "./store/records.ts";
import { countAdded } from "./store/tally.ts";

/** Far enough past what is ever shown that a secret there is still recognised. */
const KEPT_LENGTH = 2000;

/** What undo needs of a tool call. */
export type Call = Pick<HookEvent<"PreToolUse">, "session_id" | "cwd" | "agent_id" | "tool_name" | "tool_input"> & {
  tool_use_id?: string;
  transcript_path?: string;
  /** The client will ask the user about it. */
  isAsked?: boolean;
};

/** The part that concerns one project, with paths from its root. Git's own folder is saved in another way. */
function intentIn(root: string, { destroys, edits, ...rest }: Intent): Intent {
  const inside = (paths: string[]) =>
    paths.flatMap((path) => pathFrom(root, path) ?? []).filter((path) => !path.split("/").includes(".git"));
  return { ...rest, destroys: inside(destroys), edits: inside(edits) };
}

function openCommand(
  event: Call,
  facts: Pick<OpenCommand, "root" | "project" | "intent" | "before" | "gitFolders" | "isBackground">,
): OpenCommand {
  return {
    ...facts,
    id: randomId(),
    session: event.session_id,
    command: head(asString(event.tool_input.command), KEPT_LENGTH),
    startedMs: Date.now(),
    clientPid: clientPid(),
    agent: event.agent_id,
    toolUseId: event.tool_use_id,
    transcript: event.transcript_path,
    isApproved: event.isAsked,
    told: [],
  };
}

/** `working` is the folder that the client was started in. */
async function snapshotBefore(
  { root, project, intent }: Pick<OpenCommand, "root" | "project" | "intent">,
  working: string,
  saver: FileSaver,
  status?: EarlyStatus,
) {
  const earlier = readLatest(root);
  const wanted = { project, working: pathFrom(root, working), named: namedBy(intent), paths: [], status };
  const latest = await takeSnapshot(root, wanted, earlier, saver);
  await recordNewFiles(root, latest.snapshot);
  return { earlier, latest };
}

export async function beginCommand(
  event: Call,
  { foresight, status }: { foresight: Foresight; status?: EarlyStatus },
  limits: Limits,
  warn: Warn,
): Promise<Unprotected[]> {
  const { destroys, edits } = foresight.intent;
  const real = { ...foresight.intent, destroys: destroys.map(realEntry), edits: edits.map(realEntry) };
  const project = realPath(projectDir(event.cwd));
  const roots = rootsOf(status?.worktree ?? rootOf(project), [...foresight.folders.map(realPath), ...namedBy(real)]);
  const deadlineMs = Date.now() + SAVING_MS;

  const isBackground =
    event.tool_name === "Monitor" || event.tool_input.run_in_background === true || foresight.leavesRunning;

  async function begin(root: string): Promise<Unprotected[]> {
    const saver = new FileSaver(limits, deadlineMs);
    const intent = intentIn(root, real);
    const { earlier, latest } = await snapshotBefore({ root, project: roots[0], intent }, project, saver, status);
    const open = openCommand(event, {
      project: roots[0],
      root,
      intent,
      before: latest.snapshot,
      gitFolders: latest.histories,
      isBackground,
    });
    saveOpen(open);
    markPending(open);
    reportGaps(latest, saver, warn);
    saveLatest(latest, earlier);
    countAdded(saver.content.addedBytes);
    return unprotectedIn(root, latest.snapshot, foresight);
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

/** The user may have worked while the client's question was open. That work is saved too, and is not the command's doing. */
export async function saveAgain(
  { session_id, tool_use_id, cwd }: Pick<Call, "session_id" | "tool_use_id" | "cwd">,
  ifStartedBeforeMs: number,
  limits: Limits,
): Promise<void> {
  const waiting = openCommands(session_id).filter(({ toolUseId }) => toolUseId === tool_use_id);
  for (const open of waiting.filter(({ startedMs }) => startedMs < ifStartedBeforeMs)) {
    await usingStore(async () => {
      const saver = new FileSaver(limits, Date.now() + SAVING_MS);
      const { earlier, latest } = await snapshotBefore(open, realPath(projectDir(cwd)), saver);
      // An old snapshot is better than half of one. After Esc, the command has been closed meanwhile.
      if (!saver.ranOutOfTime && isUnfinished(open))
        saveOpen({ ...open, before: latest.snapshot, gitFolders: latest.histories, startedMs: Date.now() });
      saveLatest(latest, earlier);
      countAdded(saver.content.addedBytes);
    });
  }
}
