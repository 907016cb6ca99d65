/** In lower case: `dbPassword2`, `DB_PASSWORD_2` and `db password 2` have the same words. */
export const wordsOf = (name: string): string[] =>
  name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g)?.map((word) => word.toLowerCase()) ?? [];
