import * as z from "../../deps/zod.ts";
import { integerFrom, textLike } from "../../text/shapes.ts";
import { flag, setting, wholeNumber } from "../setting.ts";

export const handoff = {
  notesAt: setting<string | number | false>({
    about: "How full the context is when Claude is asked for handoff notes.",
    default: "50%",
    schema: () =>
      z.union([
        textLike(/^(?:(?:100|[1-9]\d?) ?%|[1-9]\d* ?[kK]|[1-9]\d{3,}|[oO][fF][fF])$/),
        integerFrom(1000),
        z.literal(false),
      ]),
    expects: 'a share such as "50%", at least 1000 tokens such as 150000 or "150k", or "off"',
  }),
  keepDays: {
    ...wholeNumber("Days until a handoff without notes or edits is removed. 0 keeps them all.", 30, 0),
    inProject: "never" as const,
  },
  archive: flag("Export every conversation as Markdown when it ends.", false, "trusted"),
};
