// Secrets that are known by the name beside them. Each name costs a bounded look around it, so time is linear.

import { assigned } from "./in-assignments.ts";
import { argument, inElement, inOtherField } from "./in-fields.ts";
import { afterSpace, saidAfter, saidBefore } from "./in-prose.ts";
import { type Name, wordBefore } from "./name-in-text.ts";
import { matchAt, type Span } from "./spans.ts";
import { certaintyOf, NAME_STEMS } from "./variable-names.ts";
import { wholeEnd } from "./written-value.ts";

const LOOK_BACK = 120;
const STEM = new RegExp(NAME_STEMS, "gi");
const NAME_END = /(?:\w|[.-](?=\w)){0,80}/y;
const NAME_CHARACTER = /[\w.-]/;

const READERS = [assigned, inOtherField, argument, inElement, afterSpace, saidAfter, saidBefore];

function nameAround(text: string, stem: number, searchedTo: number): Omit<Name, "certainty"> {
  let start = stem;
  while (start > Math.max(searchedTo, stem - 80) && NAME_CHARACTER.test(text[start - 1] ?? "")) start--;
  // After an escaped line end, as in JSON, the "n" is no part of the name.
  if (text[start - 1] === "\\" && start < stem) start++;
  matchAt(NAME_END, text, stem);
  const earlier = text.slice(Math.max(0, start - LOOK_BACK), start);
  const before = earlier.slice(earlier.lastIndexOf("\n") + 1);
  return { text, name: text.slice(start, NAME_END.lastIndex), before, start, end: NAME_END.lastIndex };
}

/** Baton's own placeholder, a test that passed, kubectl's kind of resource, and the middle of an ARN or a cache's key. */
function isNoLabel({ text, name, before, end }: Omit<Name, "certainty">): boolean {
  if (/^secrets?$/.test(name) && /\b(?:get|describe|delete|edit|patch|inspect) $/.test(before)) return true;
  if (text[end] !== ":") return false;
  return name === "PASS" || (before.endsWith(":") && text[end + 1] !== " ");
}

export function findNamedValues(text: string): Span[] {
  const spans: Span[] = [];
  let position = 0;
  for (let stem = matchAt(STEM, text, 0); stem; stem = matchAt(STEM, text, position)) {
    const place = nameAround(text, stem.index, position);
    position = place.end;
    const certainty = certaintyOf(place.name, wordBefore(place.before));
    if (!certainty || isNoLabel(place)) continue;
    for (const read of READERS) {
      const values = read({ ...place, certainty });
      for (const written of values ?? []) {
        const end = wholeEnd(text, written);
        spans.push({ start: written.start, end, name: place.name });
        position = Math.max(position, end);
      }
      if (values) break;
    }
  }
  return spans;
}
