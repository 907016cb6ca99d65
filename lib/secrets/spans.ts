/** Where a secret stands in a text, and the variable or the kind that it goes by. */
export interface Span {
  start: number;
  end: number;
  name: string;
}

/** In order, with those that overlap joined. Of two that start together, the longer and then the earlier one names it. */
export function joinOverlaps(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = joined.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else joined.push({ ...span });
  }
  return joined;
}

export function replaceSpans(text: string, spans: Span[], replacement: (span: Span) => string): string {
  let result = "";
  let position = 0;
  for (const span of joinOverlaps(spans)) {
    result += text.slice(position, span.start) + replacement(span);
    position = span.end;
  }
  return result + text.slice(position);
}

/** Matches a sticky pattern exactly at `position`. */
export function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}
