import type { CommonFields } from "../contract/events.ts";
import type { Warn } from "../contract/features.ts";
import { projectDir } from "../system/standard-folders.ts";
import { defuse } from "../text/plain.ts";
import { isWithinBudget, MOST_PINS, PIN_BUDGET, readPins } from "./store.ts";

const OPENING = "# Pins\n\nThe user pinned these facts and rules for this project. They hold in every task.\n";

/** What a new context is told. Only a file that was edited by hand can be over the budget. */
export function pinnedContext({ cwd }: CommonFields, warn: Warn): string | undefined {
  const { path, texts } = readPins(projectDir(cwd));
  const fitting: string[] = [];
  for (const text of texts) if (isWithinBudget([...fitting, text])) fitting.push(text);
  if (fitting.length < texts.length) {
    const limit = `${MOST_PINS} pins and ${PIN_BUDGET} characters`;
    warn(`${path} is over the limit of ${limit}, so Claude gets only ${fitting.length} of its ${texts.length} pins.`);
  }
  // The client wraps a hook's context in this tag.
  const rows = fitting.map((text) => `- ${defuse(text)}\n`);
  return rows.length > 0 ? `${OPENING}\n${rows.join("")}` : undefined;
}
