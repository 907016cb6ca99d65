// The statements of SQL and its relatives, and the methods of database libraries, that drop or empty something.
import { fits } from "../phrases.ts";

const TEXT_OR_COMMENT = /'[^']*'|(?:--|^#)[^\n]*|\/\*(?!!)[^*]*(?:\*(?!\/)[^*]*)*(?:\*\/)?/gm;
const STATEMENT_BREAK = /;|\b(?:begin|then|analyze)\b|\bas ?\(|\/\*!\d*|^go$|^[\\.]\w.*/im;

const HOLDS_DATA =
  "database|namespace|schema|table|tablespace|keyspace|owned|collection|measurement|series|materialized|user|role|''";
const HOLDS_NO_DATA = "constraint|default|not|index|key|primary|foreign|check|identity|expression";
const SELECTS_SOME = /\b(?:where\s+(?!(?:.{0,200}\bor\s)?(?:1\s*=\s*1|true|1)\s*$)\S|limit\s+\d)/i;

function isDestructive(statement: string): boolean {
  const words =
    statement
      .slice(0, 400)
      .toLowerCase()
      .match(/''|[\w.]+|\(/g) ?? [];
  const [verb = "", second = ""] = /^\w/.test(statement) ? words : [];
  switch (verb) {
    case "drop":
    case "remove":
      return fits(HOLDS_DATA, second);
    case "truncate":
      return second !== "" && second !== "(" && !/^truncate\S/i.test(statement);
    case "alter":
      return (
        second === "table" &&
        words.some((word, at) => word === "truncate" || (word === "drop" && !fits(HOLDS_NO_DATA, words[at + 1] ?? "")))
      );
    case "delete":
      return (second === "from" || /^delete\s+\w+$/i.test(statement)) && !SELECTS_SOME.test(statement);
    case "update":
      return /^update\s+\S+\s+set\b/i.test(statement) && !SELECTS_SOME.test(statement);
    case "match":
      return /^match\s*\(\w+\)\s*detach\s+delete/i.test(statement);
    default:
      return fits("flushall|flushdb|flush_all", verb);
  }
}

/** The first statement that drops or empties something. */
export function destructiveSql(sql: string): string | undefined {
  const statements = sql.replace(TEXT_OR_COMMENT, (found) => (found[0] === "'" ? "''" : " ")).split(STATEMENT_BREAK);
  return statements.map((statement) => statement.trim()).find((statement) => statement && isDestructive(statement));
}

const DESTRUCTIVE_METHODS = [
  /\.(?:drop_?database|drop_?collection|drop_all|flushall|flushdb|destroy_all|delete_all)\b/i,
  /\bdb\b[^\s;]{1,80}\.drop\(\s*\)/i,
  /\.(?:delete_?many|remove)\(\s*\{\s*\}\s*[,)]/i,
  /\.deleteMany\(\s*\)/,
  /\.objects\.all\(\)\.delete\(/,
  /\{ ?dropDatabase ?:/,
  /::truncate\(/,
];

/** The first call that drops or empties something, in code without its strings. */
export const destructiveMethod = (code: string): string | undefined =>
  DESTRUCTIVE_METHODS.map((method) => method.exec(code)?.[0]).find(Boolean);
