/** 53 bits from two FNV-style lanes, for naming and comparing. Not for security; `node:crypto` is slow to load. */
export function shortHash(text: string): string {
  // Looked up once, and all in 32 bits, which saves an interpreter a quarter of the time.
  const { imul } = Math;
  const { length } = text;
  let high = 0x811c9dc5 | 0;
  let low = 0x9e3779b9 | 0;
  for (let index = 0; index < length; index++) {
    const unit = text.charCodeAt(index);
    high = imul(high ^ unit, 0x01000193);
    low = imul(low ^ unit, 0x85ebca6b | 0) ^ (low >>> 15);
  }
  return ((high >>> 0) * 2 ** 21 + (low >>> 11)).toString(36);
}

export async function hexDigest(algorithm: "SHA-1" | "SHA-256", bytes: Uint8Array): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest(algorithm, bytes as Uint8Array<ArrayBuffer>));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** How a conversation's id is shown. Every command takes such a prefix. */
export const shortId = (id: string): string => id.slice(0, 8);
