/** The longest that each text may be for all of them to fit. Short ones leave their room to the others. */
export function evenShare(texts: string[], room: number): number {
  const lengths = texts.map(({ length }) => length).sort((a, b) => a - b);
  let left = room;
  for (const [index, length] of lengths.entries()) {
    if (length * (lengths.length - index) > left) return Math.floor(left / (lengths.length - index));
    left -= length;
  }
  return room;
}
