// Text of which only some lines go on, as after `grep`.
import type { Call } from "./call.ts";
import type { Filter } from "./effects.ts";
import { retagged } from "./marks.ts";

/** The same text, of which only the lines that pass `filter` go on. */
export function filtered(call: Call, text: string, filter: Filter): string {
  const { shell } = call;
  return retagged(text, (tag) => {
    const [origin] = shell.originsOf(tag);
    return origin ? shell.tag({ ...origin, filters: [...(origin.filters ?? []), filter] }) : tag;
  });
}

/** Some part of the text, which may be from any of its lines. */
export function excerpt(call: Call, text: string): string {
  return filtered(call, text, { patterns: [""], syntax: "fixed" });
}

/** The same text, after a program that may have cut or changed what a search found. */
export function altered({ shell }: Call, text: string): string {
  return retagged(text, (tag) => {
    const [origin] = shell.originsOf(tag);
    return origin?.kind === "file" && origin.filters ? shell.tag({ ...origin, isAltered: true }) : tag;
  });
}
