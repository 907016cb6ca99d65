// Finds the copies of Baton that serve a project.
import type { Feature } from "../config/sections/features.ts";
import { choiceOf, chosenFeatures } from "../contract/install-record.ts";
import { EVENT_TABLE } from "../contract/table.ts";
import { basename, dirname, isAbsolute } from "../deps/path.ts";
import { type Manifest, readManifest } from "../install/manifest.ts";
import type { Level } from "../install/registration.ts";
import { copyDir, projectScope, type Scope, userScope } from "../install/scope.ts";
import { realFolder } from "../system/read-files.ts";
import { COPY_PATH } from "../system/standard-folders.ts";
import { callsOf } from "./calls.ts";
import type { Entry } from "./entries.ts";

export interface Install {
  level: Level;
  /** Unset for a plugin, or a copy in a place of the user's choosing. */
  scope?: Scope;
  folder: string;
  /** Undefined when the copy is gone. */
  manifest?: Manifest;
  features: Feature[];
  entries: Entry[];
}

/** Only a command that is one of Baton's scripts and nothing more counts, because the doctor will run it. */
function copyOf(entry: Entry): string | undefined {
  const { calls, isPlain } = callsOf(entry);
  const script = isPlain && calls[0]?.length === 1 ? (calls[0][0]?.value ?? "") : "";
  const [folder, name] = [dirname(dirname(script)), basename(script)];
  if (!isAbsolute(script) || basename(dirname(script)) !== "hooks") return undefined;
  const manifest = readManifest(folder);
  const isOwn = EVENT_TABLE.some((row) => row.script === name) || manifest?.checksums[`hooks/${name}`];
  return isOwn && (manifest || folder.endsWith(`/${COPY_PATH}`)) ? realFolder(folder) : undefined;
}

/** Those that are registered, and those that lie in one of the two usual places. */
export function findInstalls(project: string, entries: Entry[]): Install[] {
  const scopes = [userScope(), projectScope(project)];
  const registered = Map.groupBy(entries, copyOf);
  const present = scopes.map((scope) => realFolder(copyDir(scope))).filter(readManifest);
  return [...new Set([...present, ...registered.keys()])].flatMap((folder) => {
    if (!folder) return [];
    const own = registered.get(folder) ?? [];
    const isPlugin = own[0]?.source.level === "plugin";
    const scope = isPlugin ? undefined : scopes.find((each) => realFolder(copyDir(each)) === folder);
    const features = chosenFeatures(choiceOf(folder));
    return { level: scope?.level ?? "plugin", scope, folder, manifest: readManifest(folder), features, entries: own };
  });
}

export function reinstall({ scope }: Install): string {
  return scope ? `Run \`baton install --${scope.level}\`.` : "Write it again with `baton bundle`.";
}
