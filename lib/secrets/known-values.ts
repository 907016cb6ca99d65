// Finds secrets whose values are known, as programs print them.

import { escapeHtml } from "../text/markdown.ts";
import { endsToFind, findCutByClient, findCutByProgram } from "./cut-values.ts";
import type { Secret } from "./file-secrets.ts";
import { findEscapedValue, findWrappedBase64, plainPartOf } from "./respelled-values.ts";
import type { Span } from "./spans.ts";

/** The mask mod gets only a name with each value, so the name's ending tells it the value's kind. */
const [IN_BASE64, OF_PRIVATE_KEY] = [".base64", "private key"];

const toBase64 = (text: string): string =>
  btoa(new TextEncoder().encode(text).reduce((bytes, byte) => bytes + String.fromCharCode(byte), ""));

/** Alone, as in a Kubernetes secret, and at each of the three offsets inside a longer text, as in a Basic login. */
function base64Forms(value: string): string[] {
  const inside = [0, 1, 2].map((offset) =>
    toBase64(" ".repeat(offset) + value)
      .slice(offset === 0 ? 0 : offset + 1)
      .replace(/.=+$/, ""),
  );
  return [toBase64(value), toBase64(`${value}\n`), ...inside];
}

/** As JSON, a URL, YAML, Compose, a shell and HTML escape it. */
function escapedForms(value: string): string[] {
  if (/^[\w.-]+$/.test(value)) return [];
  const json = JSON.stringify(value).slice(1, -1);
  const url = encodeURIComponent(value.toWellFormed());
  const strictUrl = url.replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  return [
    json,
    json.replaceAll("/", "\\/"),
    json.replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`),
    // A path keeps its slashes, and a form writes a space as a plus.
    ...[url, strictUrl].flatMap((form) => [form, form.replaceAll("%2F", "/"), form.replaceAll("%20", "+")]),
    encodeURI(value.toWellFormed()),
    // Browsers, Node and Java write a form so.
    strictUrl.replaceAll("%20", "+").replaceAll("%2A", "*").replaceAll("~", "%7E"),
    value.replaceAll("'", "''"),
    value.split("$").join("$$"),
    value.replace(/["\\$`]/g, "\\$&"),
    value.replaceAll("'", "'\\''"),
    escapeHtml(value),
  ];
}

/** Each text to look for, and its name. */
export type KnownValues = Map<string, string>;

/** A value keeps the first name that it was given. */
export function addKnownValues(known: KnownValues, secrets: Secret[]): KnownValues {
  const add = (form: string, name: string) => known.has(form) || known.set(form, name);
  for (const { name, value } of secrets) {
    if (known.has(value)) continue;
    for (const form of [value, ...escapedForms(value)]) add(form, name);
    for (const form of base64Forms(value)) add(form, name + IN_BASE64);
    // Read puts a number before each line.
    const lineName =
      value.includes("PRIVATE KEY") && !name.endsWith(OF_PRIVATE_KEY) ? `${name}.${OF_PRIVATE_KEY}` : name;
    if (value.includes("\n")) for (const line of value.match(/\S{16,}/g) ?? []) add(line, lineName);
  }
  return known;
}

function findersFor(form: string, name: string) {
  // In base64 even a public prefix looks random, so a piece of it tells nothing.
  if (name.endsWith(IN_BASE64)) return [findWrappedBase64];
  // The lines of a private key also hold its public key.
  if (name.endsWith(OF_PRIVATE_KEY) || form.includes("-----BEGIN")) return [];
  return [findCutByProgram, findEscapedValue];
}

/** Those that `text` may hold in some spelling. Nothing else is found in it, or in any part of it. */
export function valuesHintedIn(text: string, known: KnownValues): KnownValues {
  const isHinted = (form: string) => [...endsToFind(form), plainPartOf(form)].some((hint) => text.includes(hint));
  return new Map([...known].filter(([form]) => isHinted(form)));
}

export function findKnownValues(text: string, known: KnownValues): Span[] {
  const spans: Span[] = [];
  const cutFinders = text.includes(" truncated] ") ? [findCutByClient] : [];
  for (const [form, name] of known) {
    for (let start = text.indexOf(form); start >= 0; start = text.indexOf(form, start + form.length))
      spans.push({ start, end: start + form.length, name });
    for (const find of [...cutFinders, ...findersFor(form, name)])
      for (const span of find(text, form, name)) spans.push(span);
  }
  return spans;
}
