import { env } from "node:process";
import { asObject, asString, type JsonObject } from "../text/json.ts";
import type { Keys } from "../text/json-nodes.ts";
import { merged, type Setup, type Source } from "./setup.ts";

export type Environment = Record<string, string | undefined>;

/** One hook in a settings file. */
export interface Entry {
  source: Source;
  event: string;
  matcher: string;
  hook: JsonObject;
  keys: Keys;
  /** The file and line. */
  where: string;
  /** As the client would set it for this hook. */
  env: Environment;
}

const listed = (value: unknown): [number, unknown][] => (Array.isArray(value) ? [...value.entries()] : []);

/** This process's environment with the `env` of these settings laid over it. */
export function environmentOf(sources: Source[]): Environment {
  const set = Object.entries(merged(sources, "env")).map(([name, value]) => [name, String(value)]);
  return { ...env, ...Object.fromEntries(set) };
}

export function entriesOf({ project, sources }: Setup): Entry[] {
  const common = { ...environmentOf(sources), CLAUDE_PROJECT_DIR: project };
  return sources.flatMap((source) => {
    const env = { ...common, CLAUDE_PLUGIN_ROOT: source.pluginRoot };
    return Object.entries(asObject(source.file.value.hooks)).flatMap(([event, groups]) =>
      listed(groups).flatMap(([index, group]) =>
        listed(asObject(group).hooks).map(([at, hook]) => {
          const keys = ["hooks", event, index, "hooks", at];
          const matcher = asString(asObject(group).matcher);
          return {
            source,
            event,
            matcher,
            hook: asObject(hook),
            keys,
            env,
            // Counting lines takes time, and most entries are never reported.
            get where() {
              return source.file.locate([...keys, ...(asObject(hook).command ? ["command"] : [])]);
            },
          };
        }),
      ),
    );
  });
}
