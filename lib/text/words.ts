/** For long lists of names, which read better as a paragraph than as one string on each line. */
export const wordList = (words: string): string[] => words.trim().split(/\s+/);

export const wordSet = (words: string): Set<string> => new Set(wordList(words));

/** Printable characters only. */
export const isAscii = (text: string): boolean => /^[ -~]*$/.test(text);
