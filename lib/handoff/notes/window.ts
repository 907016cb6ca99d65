// No payload says when the client will compact, so this follows the client's own settings.
import type { CommonFields } from "../../contract/events.ts";
import { join } from "../../deps/path.ts";
import { readText } from "../../system/files.ts";
import { claudeDir, projectDir } from "../../system/places.ts";
import { runtime } from "../../system/runtime.ts";
import { type JsonObject, parseObject } from "../../text/json.ts";
import { parseTokens, type Window } from "./threshold.ts";

const DEFAULT_COMPACTION_WINDOW = 400_000;
/** The client compacts this far below its window, to leave room for the summary. */
const COMPACTION_RESERVE = 33_000;
const OUTPUT_RESERVE = 20_000;

function clientSettings(cwd: string): JsonObject {
  const project = join(projectDir(cwd), ".claude");
  const files = [
    join(claudeDir(), "settings.json"),
    join(project, "settings.json"),
    join(project, "settings.local.json"),
  ];
  const texts = files.map((path) => readText(path) ?? "").filter((text) => text.includes("autoCompact"));
  return Object.assign({}, ...texts.map(parseObject));
}

/** Only Linux shows another process's arguments without starting a program. */
function clientFlag(pid: number): string | undefined {
  return /\0--autocompact[\0=]([^\0]+)/.exec(readText(`/proc/${pid}/cmdline`) ?? "")?.[1];
}

/** Undefined when the payload does not give the model's window. */
export function usableWindow(event: CommonFields, clientPid: number): Window | undefined {
  const model = event.context_window?.context_window_size;
  if (!model) return undefined;
  const settings = clientSettings(event.cwd);
  const isOff = ["DISABLE_AUTO_COMPACT", "DISABLE_COMPACT"].some((name) =>
    /^(?:1|true)$/i.test(runtime.env(name) ?? ""),
  );
  if (isOff || settings.autoCompactEnabled === false) return { size: model, compactsAt: model - COMPACTION_RESERVE };

  const chosen = [runtime.env("CLAUDE_CODE_AUTO_COMPACT_WINDOW"), clientFlag(clientPid), settings.autoCompactWindow]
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
