// What makes Claude Code ignore a settings file, or one hook in it. Each case was tried on 2.1.358.
import { type ParseError, parseTree } from "../deps/jsonc.ts";
import * as z from "../deps/zod.ts";
import { asObject, isObject, type JsonObject } from "../text/json.ts";
import { type JsonFile, readJsonFile } from "../text/jsonc.ts";
import { HOOK_EVENTS, KINDS, STRICT_EVENTS } from "./known-settings.ts";

type Keys = (string | number)[];

export interface Fault {
  keys: Keys;
  problem: string;
  /** Otherwise only the entry is lost. */
  dropsFile: boolean;
  /** A newer client than the one that Baton knows may take this value. */
  mayBeNewer?: boolean;
}

/** Refuses comments and trailing commas, as the client does. */
export function readSettings(path: string): JsonFile {
  const file = readJsonFile(path);
  const errors: ParseError[] = [];
  parseTree(file.text, errors, { disallowComments: true, allowEmptyContent: true });
  if (!errors[0]) return file;
  const isComment = file.text[errors[0].offset] === "/";
  const before = file.text.slice(0, errors[0].offset);
  const line = (isComment ? before : before.trimEnd()).split(/\r\n?|\n/).length;
  const cause = isComment ? "a comment" : "a trailing comma";
  throw new Error(`${path} line ${line}: invalid JSON (${cause}). Claude Code ignores the whole file.`);
}

type Fields = Record<string, [schema: z.Schema, expects: string]>;

function hookFields(type: unknown): Fields {
  const text: Fields[string] = [z.string(), "a string"];
  const flag: Fields[string] = [z.optional(z.boolean()), "true or false"];
  const own: Record<string, Fields> = {
    command: {
      command: text,
      args: [z.optional(z.array(z.string())), "a list of strings"],
      shell: [z.optional(z.oneOf(["bash", "powershell"])), '"bash" or "powershell"'],
      onFailure: [z.optional(z.oneOf(["continue", "block"])), '"continue" or "block"'],
      async: flag,
      asyncRewake: flag,
    },
    prompt: { prompt: text },
    agent: { prompt: text },
    http: { url: text },
    mcp_tool: { server: text, tool: text },
  };
  return {
    type: [z.oneOf(Object.keys(own)), `one of ${Object.keys(own).join(", ")}`],
    timeout: [z.optional(z.number().check(z.positive())), "a number of seconds above 0"],
    if: [z.optional(z.string()), "a string"],
    statusMessage: [z.optional(z.string()), "a string"],
    once: flag,
    ...(Object.hasOwn(own, String(type)) && own[String(type)]),
  };
}

/** Most hooks are of one type, and building its schemas anew for each would cost more than the check. */
const fieldsByType = new Map<unknown, Fields>();

function fieldsOf({ type }: JsonObject): Fields {
  const fields = fieldsByType.get(type) ?? hookFields(type);
  fieldsByType.set(type, fields);
  return fields;
}

function* badFields(keys: Keys, value: unknown, fields: Fields): Generator<[Keys, string]> {
  for (const [key, [schema, expects]] of Object.entries(fields)) {
    const field = asObject(value)[key];
    if (!schema.safeParse(field).success)
      yield [field === undefined ? keys : [...keys, key], `"${key}" must be ${expects}.`];
  }
}

function* badEntries(event: string, groups: unknown): Generator<[Keys, string]> {
  if (!Array.isArray(groups)) return yield [[], `"${event}" must be a list.`];
  for (const [index, group] of groups.entries()) {
    yield* badFields([index], group, {
      matcher: [z.optional(z.string()), "a string"],
      hooks: [z.array(z.unknown()), 'a list, as in { "hooks": [{ "type": "command", "command": "…" }] }'],
    });
    const { hooks } = asObject(group);
    for (const [at, hook] of Array.isArray(hooks) ? hooks.entries() : []) {
      yield* badFields([index, "hooks", at], hook, fieldsOf(asObject(hook)));
    }
  }
}

/** The client takes a guarding hook in the wrong place as a reason to load nothing. */
function* misplaced(keys: Keys, value: unknown, events: string[]): Generator<Fault> {
  for (const event of events.filter((name) => [asObject(value)[name] ?? []].flat().length > 0)) {
    const problem = `"${event}" must be directly inside the top-level "hooks".`;
    yield { keys: [...keys, event], problem, dropsFile: STRICT_EVENTS.includes(event) };
  }
}

function* badValues(settings: JsonObject): Generator<Fault> {
  for (const { names, schema, expects } of KINDS) {
    for (const keys of names.split(/\s+/).map((name) => name.split("."))) {
      const value = keys.reduce<unknown>((parent, key) => asObject(parent)[key], settings);
      if (value === undefined || schema.safeParse(value).success) continue;
      const problem = `"${keys.join(".")}" must be ${expects}.`;
      yield { keys, problem, dropsFile: true, mayBeNewer: true };
    }
  }
}

export function faultsIn(settings: JsonObject): Fault[] {
  const events = Object.entries(isObject(settings.hooks) ? settings.hooks : {});
  const entries = events
    .filter(([event, groups]) => HOOK_EVENTS.includes(event) && groups !== null)
    .flatMap(([event, groups]) =>
      Array.from(badEntries(event, groups), ([keys, problem]) => ({
        keys: ["hooks", event, ...keys],
        problem,
        dropsFile: STRICT_EVENTS.includes(event),
        mayBeNewer: true,
      })),
    );
  return [
    ...badValues(settings),
    ...misplaced([], settings, HOOK_EVENTS),
    ...misplaced(["hooks", "hooks"], asObject(settings.hooks).hooks, HOOK_EVENTS),
    ...entries,
  ];
}
