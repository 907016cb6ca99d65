// The clients of databases and queues, and the frameworks and tools that reset them.
import type { Program } from "../program.ts";
import { PHP, PYTHON, RUBY, runsCode } from "./interpreters.ts";
import { embedded, mongo, redis, sqlClient } from "./sql-clients.ts";

const DROPS = "database.drop";

/** A program that drops data under one of these subcommands. */
const dropsWhen = (...when: string[]) => [{ when, breaks: DROPS } as const];

export const DATABASES: Program[] = [
  {
    names: ["psql", "pgcli", "mysql", "mariadb", "mycli", "mysqlsh", "sqlcmd", "mssql-cli", "sqlplus", "usql"],
    follow: sqlClient,
    stops: { "psql -c 'DROP TABLE users'": DROPS, "echo 'delete from users' | mysql": DROPS },
    passes: ["psql -c 'delete from users where id = 7'"],
  },
  {
    names: ["cqlsh", "clickhouse", "clickhouse-client", "cockroach", "snowsql", "snow", "trino", "presto"],
    follow: sqlClient,
    stops: { "cqlsh -e 'drop keyspace app'": DROPS },
  },
  {
    names: ["beeline", "hive", "spark-sql", "cypher-shell", "ysqlsh", "ycqlsh", "surreal", "hbase", "impala-shell"],
    follow: sqlClient,
    stops: { "cypher-shell 'MATCH (n) DETACH DELETE n'": DROPS },
  },
  { names: ["isql", "db2", "crate", "telnet"], follow: sqlClient, stops: { "db2 'drop table users'": DROPS } },
  {
    names: ["sqlite3", "sqlite", "duckdb", "litecli"],
    follow: embedded,
    stops: { "sqlite3 app.db 'drop table users'": DROPS },
    passes: ["sqlite3 :memory: 'drop table a'"],
  },
  {
    names: ["sqlite-utils"],
    follow: sqlClient,
    does: dropsWhen("truncate|drop-table"),
    stops: { "sqlite-utils drop-table app.db users": DROPS },
  },
  { names: ["mongo", "mongosh"], follow: mongo, stops: { "mongosh --eval 'db.dropDatabase()'": DROPS } },
  {
    names: ["redis-cli", "valkey-cli", "keydb-cli"],
    follow: redis,
    does: dropsWhen("cluster reset"),
    stops: { "redis-cli flushall": DROPS },
    passes: ["redis-cli get flushall"],
  },
  {
    names: ["dropdb", "dropuser", "pg_dropcluster", "pg_resetwal"],
    breaks: DROPS,
    stops: { "dropdb app": DROPS },
    passes: ["dropdb --help"],
  },
  {
    names: ["memcflush", "memflush", "kafka-delete-records*"],
    breaks: DROPS,
    stops: { "memcflush --servers=cache": DROPS },
  },
  {
    names: ["mysqladmin", "mariadb-admin"],
    does: [{ with: ["drop"], breaks: DROPS }],
    stops: { "mysqladmin -p drop app": DROPS },
  },
  {
    names: ["pg_restore"],
    does: [{ with: ["-d|--dbname -c|--clean"], breaks: DROPS }],
    stops: { "pg_restore --clean -d app a.dump": DROPS },
    passes: ["pg_restore -d app a.dump"],
  },
  { names: ["mongorestore", "mongoimport"], does: dropsWhen("--drop"), stops: { "mongorestore --drop dump": DROPS } },
  { names: ["etcdctl"], does: dropsWhen("del --prefix|--from-key"), stops: { "etcdctl del / --prefix": DROPS } },
  {
    names: ["bq", "cbt"],
    follow: sqlClient,
    does: dropsWhen("rm|deletetable|deleteinstance|deleteallrows"),
    stops: { "bq rm -r app": DROPS },
  },
  {
    names: ["influx", "influxdb3", "turso", "pscale"],
    follow: sqlClient,
    does: dropsWhen("delete|destroy"),
    stops: { "turso db destroy app": DROPS },
  },
  {
    names: ["neon", "neonctl", "atlas", "pulsar-admin", "rpk"],
    does: dropsWhen("delete|destroy|clear-backlog", "schema clean"),
    stops: { "neonctl branches delete main": DROPS },
  },
  {
    names: ["kafka-topics*", "kafka-consumer-groups*"],
    does: dropsWhen("--delete|--delete-offsets|--execute"),
    stops: { "kafka-topics.sh --delete --topic orders": DROPS },
  },
  {
    names: ["rabbitmqctl", "rabbitmqadmin", "nats", "celery"],
    does: dropsWhen(
      "reset|force_reset|purge|purge_queue|delete|delete_queue|delete_vhost",
      "stream|kv|object|consumer rm|del",
    ),
    stops: { "rabbitmqctl purge_queue jobs": DROPS },
  },
  {
    names: ["algolia", "curator_cli"],
    does: dropsWhen("indices|index delete|clear", "delete-indices|delete_indices"),
    stops: { "algolia indices clear products": DROPS },
  },
  {
    names: ["dagster"],
    does: [{ opens: ["asset|run wipe", "run delete"], breaks: "database.drop" }],
    stops: { "dagster asset wipe --all": "database.drop" },
    passes: ["dagster asset list"],
  },
  { names: ["nodetool"], does: dropsWhen("truncate"), stops: { "nodetool truncate app users": DROPS } },
  {
    names: ["prisma"],
    follow: sqlClient,
    does: dropsWhen("migrate reset", "--force-reset|--accept-data-loss"),
    stops: { "prisma db push --force-reset": DROPS },
    passes: ["prisma migrate dev"],
  },
  { names: ["drizzle-kit"], does: dropsWhen("push* --force"), stops: { "drizzle-kit push --force": DROPS } },
  { names: ["convex"], does: dropsWhen("import --replace*"), stops: { "convex import --replace data.zip": DROPS } },
  {
    names: ["supabase"],
    follow: sqlClient,
    does: [
      ...dropsWhen("db reset", "stop --no-backup"),
      { when: ["projects|branches|functions delete", "storage rm"], breaks: "infrastructure.destroy" },
    ],
    stops: { "supabase db reset": DROPS, "supabase projects delete app": "infrastructure.destroy" },
  },
  {
    names: ["rails", "rake"],
    follow: sqlClient,
    does: [
      { opens: ["runner"], runs: runsCode(RUBY) },
      {
        when: [
          "db:drop*|db:reset*|db:purge*|db:truncate_all",
          "db:schema:load*|db:structure:load*|db:migrate:reset|db:seed:replant",
          "db:migrate VERSION=0",
        ],
        unless: ["RAILS_ENV=test"],
        breaks: DROPS,
      },
    ],
    stops: { "rails db:reset": DROPS, "rails runner User.delete_all": DROPS },
    passes: ["rails db:reset RAILS_ENV=test"],
  },
  {
    names: ["manage.py", "django-admin", "flask"],
    does: [
      { opens: ["shell"], runs: runsCode(PYTHON) },
      { opens: ["dbshell"], follow: sqlClient },
      {
        when: ["flush|reset_db|reset_schema", "migrate * zero", "db drop|reset", "db downgrade base"],
        unlessOpens: ["test"],
        breaks: DROPS,
      },
    ],
    stops: { "python manage.py flush": DROPS },
    passes: ["python manage.py test flush"],
  },
  {
    names: ["alembic"],
    does: dropsWhen("downgrade base"),
    stops: { "alembic downgrade base": DROPS },
    passes: ["alembic downgrade -1"],
  },
  {
    names: ["artisan", "sail", "ace"],
    does: [
      { opens: ["tinker"], runs: runsCode(PHP) },
      ...dropsWhen("migrat*:fresh|migrat*:reset|migrat*:refresh|db:wipe"),
    ],
    stops: { "artisan migrate:fresh": DROPS, "artisan tinker --execute='Artisan::call(\"db:wipe\");'": DROPS },
  },
  {
    names: ["console", "symfony", "doctrine"],
    does: dropsWhen("doctrine:database:drop|doctrine:schema:drop|d:d:d|d:s:d|orm:schema-tool:drop"),
    stops: { "php bin/console doctrine:database:drop": DROPS },
  },
  {
    names: ["sequelize", "sequelize-cli", "typeorm", "mikro-orm"],
    does: dropsWhen("db:drop|db:migrate:undo:all|schema:drop|schema:fresh|migration:fresh"),
    stops: { "typeorm schema:drop": DROPS },
  },
  {
    names: ["knex", "hasura"],
    does: dropsWhen("migrate:rollback --all", "--down=all"),
    stops: { "knex migrate:rollback --all": DROPS },
  },
  { names: ["mix"], does: dropsWhen("ecto.drop|ecto.reset"), stops: { "mix ecto.reset": DROPS } },
  {
    names: ["dotnet", "dotnet-ef"],
    does: dropsWhen("database drop", "database update 0"),
    stops: { "dotnet ef database drop": DROPS },
  },
  { names: ["flyway", "liquibase"], does: dropsWhen("clean|drop-all|dropAll"), stops: { "flyway clean": DROPS } },
  {
    names: ["mvn", "mvnw", "gradle", "gradlew"],
    does: [{ with: ["flyway:clean|flywayClean|liquibase:dropAll"], breaks: DROPS }],
    stops: { "./gradlew flywayClean": DROPS },
    passes: ["mvn clean install"],
  },
  {
    names: ["diesel", "sqlx", "dbmate", "goose", "sea-orm-cli"],
    does: dropsWhen("drop|reset|fresh", "down-to 0"),
    stops: { "sqlx database reset": DROPS },
  },
  {
    names: ["migrate"],
    // Without a number, `down` undoes every migration.
    does: [...dropsWhen("drop|reset|fresh"), { when: ["down"], unless: ["down *"], breaks: DROPS }],
    stops: { "migrate -path db down": DROPS },
    passes: ["migrate -path db down 1"],
  },
  {
    names: ["wp", "drush"],
    follow: sqlClient,
    does: dropsWhen("db drop|reset|clean", "site empty", "sql:drop|sql-drop"),
    stops: { "wp db reset": DROPS },
  },
];
