/** The start of `text` in at most `limit` UTF-16 units, never ending in half a character. */
export function head(text: string, limit: number): string {
  const last = text.charCodeAt(limit - 1);
  return text.slice(0, Math.max(0, last >= 0xd800 && last < 0xdc00 ? limit - 1 : limit));
}

function tail(text: string, limit: number): string {
  const first = text.charCodeAt(text.length - limit);
  return text.slice(text.length - (first >= 0xdc00 && first < 0xe000 ? limit - 1 : limit));
}

/** At most `limit` units, marked where it was cut. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${head(text, limit - 1).trimEnd()}…`;
}

/** Like `clip`, but keeps the ending too: a long paste is often followed by the question about it. */
export function clipMiddle(text: string, limit: number): string {
  if (text.length <= limit || limit < 200) return clip(text, limit);
  const gap = " […] ";
  const ending = tail(text, Math.floor(limit / 4));
  return head(text, limit - ending.length - gap.length).trimEnd() + gap + ending.trimStart();
}
