// No payload says when the client will compact, so this follows the client's own settings.
import { clientOption, clientSettings } from "../../contract/client-settings.ts";
import type { Window } from "../../contract/context-window.ts";
import type { CommonFields } from "../../contract/events.ts";
import { runtime } from "../../system/runtime.ts";
import { projectDir } from "../../system/standard-folders.ts";
import { parseTokens } from "./threshold.ts";

const DEFAULT_COMPACTION_WINDOW = 400_000;
/** The client compacts this far below its window, to leave room for the summary. */
const COMPACTION_RESERVE = 33_000;
const OUTPUT_RESERVE = 20_000;

/** Undefined when the payload does not give the model's window. */
export function usableWindow(event: CommonFields, clientPid: number): Window | undefined {
  const model = event.context_window?.context_window_size;
  if (!model) return undefined;
  const settings = clientSettings(projectDir(event.cwd));
  const isOff = ["DISABLE_AUTO_COMPACT", "DISABLE_COMPACT"].some((name) =>
    /^(?:1|true)$/i.test(runtime.env(name) ?? ""),
  );
  if (isOff || settings.autoCompactEnabled === false) return { size: model, compactsAt: model - COMPACTION_RESERVE };

  const chosen = [
    runtime.env("CLAUDE_CODE_AUTO_COMPACT_WINDOW"),
    clientOption(clientPid, "--autocompact"),
    settings.autoCompactWindow,
  ]
    .map(parseTokens)
    .find(Boolean);
  const percent = Number(runtime.env("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"));
  if (percent > 0 && percent <= 100) {
    const size = Math.min(model, chosen ?? model);
    const compactsAt = Math.min(size - COMPACTION_RESERVE, ((size - OUTPUT_RESERVE) * percent) / 100);
    return { size: Math.min(size, compactsAt + COMPACTION_RESERVE), compactsAt };
  }
  const size = Math.min(model, chosen ?? DEFAULT_COMPACTION_WINDOW);
  return { size, compactsAt: size - COMPACTION_RESERVE };
}
