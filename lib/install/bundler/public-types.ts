// Gives the copy's lib/contract/index.ts its types, in one file that needs no package.
import { join } from "../../deps/path.ts";
import { readText } from "../../system/read-files.ts";

const SOURCES = ["lib/contract/events.ts", "lib/contract/answers.ts"];
const IMPORT = /^import [^;]*;\n/gm;

const RUNNER = `type Reply<Name extends EventName> = Answer<Name> | undefined | void;
type RunFeature = <T>(
  name: string,
  work: (config: Record<string, Record<string, unknown>>, warn: (problem: unknown) => void) => T | Promise<T>,
) => Promise<T | undefined>;

/** Reads the event from stdin, gives it to the handler, writes the answer, and ends the process. */
const typedRunHook: <Name extends EventName>(
  name: Name,
  handler: NoInfer<(event: HookEvent<Name>, feature: RunFeature) => Reply<Name> | Promise<Reply<Name>>>,
  options?: { failClosed?: string },
) => Promise<never> = runHook;
export { typedRunHook as runHook };
`;

/** What the bundler takes for the entry. The rest of its exports come from the sources, with their types. */
export const UNTYPED_ENTRY = 'export { runHook } from "./run.ts";';

export function withPublicTypes(root: string, compiled: string): string {
  const sources = SOURCES.map((path) => (readText(join(root, path)) ?? "").replaceAll("\r", "").replace(IMPORT, ""));
  return [compiled.replace("export { runHook };", ""), ...sources, RUNNER].join("\n");
}
