import { expect, test } from "vitest";
import { termLines } from "../../lib/search/passage.ts";
import { parseQuery } from "../../lib/search/query.ts";
import { rank } from "../../lib/search/rank.ts";

const CONVERSATIONS = {
  oauth: ["Migrate the login to OAuth", "I rewrote refreshAccessToken, so expired tokens are retried once."],
  upload: ["Large uploads keep failing", "The lock file was stale. I truncated the retry_queue table."],
  export: ["Add a CSV export for the café's invoices", "It writes semicolons. The lockfile is unchanged; see URLs."],
  build: ["Why is the build slow this week?", "The database configuration was read for each file. We ran a profile."],
  japanese: ["認証の設定を更新してください", "更新しました。"],
};

function best(words, conversations = CONVERSATIONS) {
  const lines = ([asked, answered]) => termLines([["user", asked]]) + termLines([["claude", answered]]);
  const { scores } = rank(Object.values(conversations).map(lines), parseQuery(words));
  return Math.max(...scores) > 0 ? Object.keys(conversations)[scores.indexOf(Math.max(...scores))] : undefined;
}

test.each([
  ["a plural", "invoice", "export"],
  ["a tense", "migrating", "oauth"],
  ["an irregular verb", "rewriting", "oauth"],
  ["an identifier, split", "refresh access", "oauth"],
  ["an identifier, in another style", "RetryQueue", "upload"],
  ["an identifier, in lower case", "refreshaccesstoken", "oauth"],
  ["a word that was written as two", "stale lockfile", "upload"],
  ["two words that were written as one", "semi colons", "export"],
  ["a word with capitals inside", "oauth", "oauth"],
  ["a plural of capitals", "url", "export"],
  ["an abbreviation", "db config", "build"],
  ["an accent", "CAFE", "export"],
  ["a typo", "invioces", "export"],
  ["a wrong word", "expired token invoice", "oauth"],
  ["an unknown word", "csv spreadsheet", "export"],
  ["talk about the conversation", "last week's conversation about OAuth", "oauth"],
  ["a script without spaces", "認証", "japanese"],
  ["punctuation that a pattern would act on", "(csv|.*[", "export"],
  ["nothing alike", "kangaroo", undefined],
])("%s: %s", (_, words, wanted) => {
  expect(best(words)).toBe(wanted);
});

test("words that stand together beat the same words far apart", () => {
  const filler = "other things happened ".repeat(50);
  const conversations = { apart: ["Hello", `rate ${filler} limit`], together: ["Hello", `${filler} rate limit`] };
  expect(best("rate limit", conversations)).toBe("together");
});

test("what the user asked beats what Claude mentioned", () => {
  expect(best("webhook", { mentioned: ["Tidy up", "A webhook"], asked: ["A webhook", "Tidy up"] })).toBe("asked");
});

test("a query with nothing to look for, or too much, is refused", () => {
  expect(() => parseQuery("the ?")).toThrow("no word");
  expect(() => parseQuery("word ".repeat(101))).toThrow("at most 100");
});
