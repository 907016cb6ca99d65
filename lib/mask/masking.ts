// Secrets to placeholders and back, in a text or in any JSON value.
import { findKnownValues, type KnownValues, valuesHintedIn } from "../secrets/known-values.ts";
import { findLiveTokens } from "../secrets/live-tokens.ts";
import { joinOverlaps, replaceSpans, type Span } from "../secrets/spans.ts";
import { placeholderFor, tagOf, withValues } from "./placeholder.ts";

export interface Masker {
  values: KnownValues;
  salt: string;
}

/** Own values come first, so that a token is named after its variable. */
export const findSecrets = (text: string, values: KnownValues): Span[] => [
  ...findKnownValues(text, values),
  ...findLiveTokens(text),
];

export const secretsIn = (text: string, values: KnownValues): string[] =>
  findSecrets(text, values).map(({ start, end }) => text.slice(start, end));

export function maskText(text: string, { values, salt }: Masker, spared?: Set<string>): string {
  const secretOf = ({ start, end }: Span) => text.slice(start, end);
  const spans = findSecrets(text, values).filter((span) => !spared?.has(secretOf(span)));
  return replaceSpans(text, spans, (span) => placeholderFor(span.name, tagOf(secretOf(span), salt)));
}

/** The same object when nothing in it changes. The bytes of an image or a document are left alone. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === "string") return change(value) as T;
  if (
    typeof value !== "object" ||
    value === null ||
    ("type" in value && /^(?:image|pdf|base64)$/.test(`${value.type}`))
  )
    return value;
  const entries = Object.entries(value);
  const changed = entries.map(([key, item]) => [key, mapStrings(item, change)]);
  if (changed.every(([, item], at) => item === entries[at]?.[1])) return value;
  return Array.isArray(value) ? (changed.map(([, item]) => item) as T) : Object.fromEntries(changed);
}

/** The same object when it holds no secret. A patch is one string for each line, so most secrets are ruled out once. */
export function maskStrings<T>(value: T, { values, salt }: Masker): T {
  const texts: string[] = [];
  mapStrings(value, (text) => {
    texts.push(text);
    return text;
  });
  const masker = { values: valuesHintedIn(texts.join("\n"), values), salt };
  return mapStrings(value, (text) => maskText(text, masker));
}

/** Puts back the secrets that `fileText` holds, and no others, so that none is copied from elsewhere. */
export function restore<T>(input: T, fileText: string, { values, salt }: Masker): T {
  const spans = findSecrets(fileText, values);
  // Claude may have seen a secret of several lines whole or line by line.
  const held = [...spans, ...joinOverlaps(spans)].map(({ start, end }) => fileText.slice(start, end));
  const byTag = new Map(held.map((secret) => [tagOf(secret, salt), secret]));
  return mapStrings(input, (text) => withValues(text, byTag));
}
