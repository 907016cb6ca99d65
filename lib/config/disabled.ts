// The value of BATON_DISABLE. The mask mod bundles this file, so it imports nothing.
export const disabledWords = (value = ""): string[] =>
  value
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);

export const disables = (value: string | undefined, feature: string): boolean =>
  disabledWords(value).some((word) => word === feature || word === "all" || word === "1");
