import { clip, oneLine } from "../../text/shorten.ts";
import { isUnknown } from "../marks.ts";
import type { Call, Programs } from "./call.ts";
import { harmful } from "./rows.ts";

const TEXT_OR_COMMENT = /'[^']*'|(?:--|^#)[^\n]*|\/\*(?!!)[^*]*(?:\*(?!\/)[^*]*)*(?:\*\/)?/gm;
const DROPS =
  /^(?:(?:drop|remove)\s+(?:database|namespace|schema|table|tablespace|keyspace|owned|collection|measurement|series|materialized|user|role)\b|truncate\s+(?!\()|alter\s+table\b.{0,200}?\b(?:drop\s+(?!\s|constraint|default|not\b|index|key|primary|foreign|check|identity|expression)|truncate\b)|flush_?(?:all|db)\b|drop\s+''|match\s*\(\w+\)\s*detach\s+delete)/is;
const CHANGES_ALL = /^(?:delete\s+from\b|delete\s+\w+$|update\s+\S+\s+set\b)/i;
const SELECTS_SOME = /\b(?:where\s+(?!(?:.{0,200}\bor\s)?(?:1\s*=\s*1|true|1)\s*$)\S|limit\s+\d)/i;

/** The first statement that drops or empties something. */
export function destructiveSql(sql: string): string | undefined {
  const statements = sql
    .replace(TEXT_OR_COMMENT, (found) => (found[0] === "'" ? "''" : " "))
    .split(/;|\b(?:begin|then|analyze)\b|\bas ?\(|\/\*!\d*|^go$|^[\\.]\w.*/im);
  const isDestructive = (text: string) => DROPS.test(text) || (CHANGES_ALL.test(text) && !SELECTS_SOME.test(text));
  return statements.map((statement) => statement.trim()).find(isDestructive);
}

export const DESTRUCTIVE_CALL =
  /\.(?:dropDatabase|drop_database|dropCollection|drop_collection|drop_all|flushall|flushdb|destroy_all|delete_all)\b|\bdb\b[^\s;]{1,80}\.drop\(\s*\)|\.(?:deleteMany|delete_many|remove)\(\s*\{\s*\}\s*[,)]|\.deleteMany\(\s*\)|\.objects\.all\(\)\.delete\(|\{ ?dropDatabase ?:|::truncate\(/i;

function report(call: Call, statement: string | undefined): undefined {
  if (statement) call.harm("database.drop", `${call.name} would run \`${clip(oneLine(statement), 100)}\``);
}

/** Clients spell the option for a statement in many ways, so every argument is read as one. */
function inputsOf(call: Call): string[] {
  const values = call.args.map((arg) => arg.replace(/^(?:--?[\w-]+=|-[a-zA-Z]*?[ceqQ](?=\w+\s))/, ""));
  const scripts = values.filter((value) => /\.(?:sql|js)$/.test(value)).map((file) => call.contentOf(file));
  return [call.stdin, ...values, ...scripts];
}

function sqlClient(call: Call): undefined {
  for (const input of inputsOf(call)) {
    report(call, destructiveSql(input));
    for (const [, code = ""] of input.matchAll(/^(?:\\!|\.shell|\.system) (.*)/gm)) call.script(code, { stdin: "" });
  }
}

function mongo(call: Call): undefined {
  for (const code of inputsOf(call))
    report(call, DESTRUCTIVE_CALL.exec(code.replace(/"[^"\n]*"|'[^'\n]*'/g, "''"))?.[0]);
}

function embedded(call: Call): undefined {
  const [database = ":memory:"] = call.options("-cmd -separator -init -c").operands;
  call.file("read", database);
  if (!/^:memory:|^(?:\/private)?(?:\/var)?\/tmp\//.test(database)) sqlClient(call);
}

function redis(call: Call): undefined {
  const { operands } = call.options("-h -p -a -n -u -s -r -i --user --pass --pattern --cacert --cert --key --cluster");
  const [command = ""] = operands.slice(call.args.includes("--cluster") ? 1 : 0);
  const flush = /^[ \t]*flush(?:all|db)\b|redis\.call\(.flush\w+/im.exec(
    [command, /^eval$/i.test(command) ? operands[1] : "", call.stdin].join("\n"),
  );
  const deletesListed = /^(?:del|unlink)$/i.test(command) && operands.some(isUnknown);
  return report(call, flush?.[0] ?? (deletesListed ? operands.join(" ") : undefined));
}

export const DATABASES: Programs[] = [
  {
    "psql pgcli mysql mariadb mycli sqlcmd sqlplus usql cqlsh clickhouse clickhouse-client cockroach snowsql snow":
      sqlClient,
    "bq trino presto beeline hive spark-sql cypher-shell influx turso wrangler prisma supabase pscale rails wp":
      sqlClient,
    "sqlite3 sqlite duckdb litecli": embedded,
    "mysqlsh ysqlsh ycqlsh sqlite-utils surreal hbase impala-shell isql db2 mssql-cli crate nc ncat netcat telnet":
      sqlClient,
    "heroku manage.py django-admin aws gcloud": (call) =>
      call.args.some((arg) => /^(?:pg:psql|dbshell|athena|rds-data|redshift-data|spanner|sql)$/.test(arg))
        ? sqlClient(call)
        : undefined,
    "mongo mongosh": mongo,
    "redis-cli valkey-cli keydb-cli": redis,
  },
  harmful("database.drop", {
    "dropdb dropuser pg_dropcluster pg_resetwal memcflush memflush kafka-delete-records": /^/,
    "mysqladmin mariadb-admin": / drop /,
    pg_restore: /^(?=.* (?:-d|--dbname)).* (?:--clean|-[a-zA-Z]*c[a-zA-Z]*) /,
    "mongorestore mongoimport": / --drop /,
    "redis-cli valkey-cli": / cluster reset /i,
    etcdctl: / del .*--(?:prefix|from-key)/,
    "bq cbt": "rm|deletetable|deleteinstance|deleteallrows",
    "influx influxdb3 turso pscale neon neonctl atlas pulsar-admin rpk": "delete|destroy|schema clean|clear-backlog",
    "kafka-topics kafka-consumer-groups": / (?:--delete(?:-offsets)?|--execute) /,
    "rabbitmqctl rabbitmqadmin nats celery":
      "(?:force_)?reset|purge(?:_queue)?|delete(?:_queue|_vhost)?|(?:stream|kv|object|consumer) (?:rm|del)",
    "algolia curator_cli": "(?:indices|index) (?:delete|clear)|delete[-_]indices",
    "nodetool sqlite-utils": "truncate|drop-table",
    prisma: / (?:migrate reset|--force-reset|--accept-data-loss) /,
    "drizzle-kit": / push\S* .*--force /,
    convex: / import .*--replace/,
    supabase: / (?:db reset|stop .*--no-backup) /,
    "rails rake":
      /^(?!.*RAILS_ENV=test).* db:(?:drop|reset|purge|truncate_all|(?:schema|structure):load|migrate:reset|seed:replant|migrate VERSION=0)\b/,
    "manage.py django-admin flask":
      "(?<! test )flush|reset_db|reset_schema|migrate \\w+ zero|db (?:drop|reset|downgrade base)",
    alembic: "downgrade base",
    "artisan sail ace": "migrat(?:e|ion):(?:fresh|reset|refresh)|db:wipe",
    "console symfony doctrine": "doctrine:(?:database|schema):drop|d:[ds]:d|orm:schema-tool:drop",
    "sequelize sequelize-cli typeorm mikro-orm": "db:drop|db:migrate:undo:all|schema:drop|(?:schema|migration):fresh",
    "knex hasura": / (?:migrate:rollback .*--all|--down all) /,
    mix: "ecto\\.(?:drop|reset)",
    "dotnet dotnet-ef": "database (?:drop|update 0)",
    "flyway liquibase": / (?:clean|drop-?all) /i,
    "mvn mvnw gradle gradlew": / (?:flyway:?clean|liquibase:dropAll) /i,
    "diesel sqlx dbmate goose migrate sea-orm-cli": "drop|reset|fresh|down-to 0",
    migrate: / down (?:-all |$)/,
    "wp drush": "db (?:drop|reset|clean)|site empty|sql[:-]drop",
    "npm pnpm yarn bun make just task": /^ (?:run )?db[:-](?:drop|reset|wipe) /,
  }),
];
