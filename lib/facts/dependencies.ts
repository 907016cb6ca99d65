import { runtime } from "../system/runtime.ts";
import { foldersUp } from "../system/standard-folders.ts";
import { asObject } from "../text/json.ts";
import { someOf } from "../text/wording.ts";
import type { ProjectFolder } from "./project-files.ts";

/** Only tools that install into the project. `elsewhere` is the variable that moves the folder. */
const INSTALLS = [
  { kind: "Python", lockfile: "uv.lock", folder: ".venv", elsewhere: "UV_PROJECT_ENVIRONMENT" },
  { kind: "PHP", lockfile: "composer.lock", folder: "vendor", elsewhere: "COMPOSER_VENDOR_DIR" },
  { kind: "Elixir", lockfile: "mix.lock", folder: "deps", elsewhere: "MIX_DEPS_PATH" },
];
const PACKAGE_NAME = /^(?:@[\w.-]+\/)?[\w.-]+$/;

const exists = (folder: string, name: string): boolean => Boolean(runtime.stat(`${folder}/${name}`));

function missingPackages(folders: ProjectFolder[]): string[] {
  const { path, manifest } = folders.find((folder) => folder.manifest) ?? {};
  if (!path || !manifest) return [];
  const wanted = Object.keys({ ...asObject(manifest.dependencies), ...asObject(manifest.devDependencies) });
  // Yarn's Plug'n'Play has no node_modules.
  if (wanted.length === 0 || folders.some(({ names }) => names.includes(".pnp.cjs"))) return [];
  // Node looks in every folder above, also past the top of a worktree.
  const stores = foldersUp(path).filter((candidate) => exists(candidate, "node_modules"));
  if (stores.length === 0) return ["The dependencies in package.json are not installed: there is no node_modules."];
  const isInstalled = (name: string) => stores.some((store) => exists(store, `node_modules/${name}`));
  const missing = wanted.filter((name) => PACKAGE_NAME.test(name) && !isInstalled(name));
  return missing.length > 0 ? [`In package.json but not installed in node_modules: ${someOf(missing, 5)}.`] : [];
}

export function missingDependencies(folders: ProjectFolder[]): string[] {
  const others = INSTALLS.filter(({ lockfile, folder, elsewhere }) => {
    const project = folders.find(({ names }) => names.includes(lockfile));
    return project && !exists(project.path, folder) && !runtime.env(elsewhere);
  }).map(
    ({ kind, lockfile, folder }) => `The ${kind} dependencies in ${lockfile} are not installed: there is no ${folder}.`,
  );
  return [...missingPackages(folders), ...others];
}
