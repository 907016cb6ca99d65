// A search for a name often passes over the .env that sets it. That gives nothing away if masking hides the value.
import type { Filter } from "../../commands/effects.ts";
import { findKnownValues } from "../../secrets/known-values.ts";
import { allMachineSecrets } from "../../secrets/machine.ts";
import type { Surroundings } from "../judge/surroundings.ts";
import { type Line, linesOf } from "./lines.ts";

/** Masking knows only whole values. */
const keepsLinesWhole = ({ onlyMatching, replacement, patterns }: Filter): boolean =>
  !onlyMatching && replacement === undefined && patterns.join() !== "";

/** Whether no secret would be left in these lines, which have passed `filters`. */
export async function areMasked(lines: Line[], filters: Filter[], around: Surroundings): Promise<boolean> {
  if (!filters.every(keepsLinesWhole)) return false;
  const known = await around.remembered("masked values", allMachineSecrets);
  return lines.every(({ name, text, valueAt }) => {
    const value = text.slice(valueAt);
    const spans = findKnownValues(value, known);
    const left = value.split("").filter((_, at) => !spans.some(({ start, end }) => start <= at && at < end));
    return name && spans.length > 0 && !linesOf(`${name}=${left.join("")}`)[0]?.isSecret;
  });
}
