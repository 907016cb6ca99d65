/** As one word of a shell command. */
export const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** For a command that a person will read and paste. */
export const quotedIfNeeded = (word: string): string => (/^[\w./@+-]+$/.test(word) ? word : quoted(word));
