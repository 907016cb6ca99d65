export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** "a, b, c and 2 more" */
export function someOf(names: string[], shown: number): string {
  const rest = names.length - shown;
  return names.slice(0, shown).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
