export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

// These read foreign JSON, where a field of the wrong type counts as absent.
export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const asString = (value: unknown): string => (typeof value === "string" ? value : "");
export const asNumber = (value: unknown): number => (typeof value === "number" ? value : 0);
export const asObjects = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : []);

/** The object that `text` holds, or undefined when it is damaged or holds something else. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Reads past comments, trailing commas and faults, as in a manifest that Claude has just broken. */
export async function parseLeniently(text: string): Promise<JsonObject> {
  const strict = parseObject(text);
  if (strict) return strict;
  const { getNodeValue, parseTree } = await import("../deps/jsonc.ts");
  const tree = parseTree(text);
  return asObject(tree && getNodeValue(tree));
}
