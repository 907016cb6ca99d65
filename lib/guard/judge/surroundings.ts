// What lies around a call: the project, the home folder, the temp folders and the paths of the config.

import { realPath } from "../../commands/disk.ts";
import { fixedPart, matcher, show, wildcards } from "../../commands/marks.ts";
import { projectRoot } from "../../commands/project-root.ts";
import { join, relative, resolve } from "../../deps/path.ts";
import { findRepository, type Repository } from "../../git/repository.ts";
import { unlessUnreadable } from "../../system/errors.ts";
import { fileInfo } from "../../system/read-files.ts";
import { runtime } from "../../system/runtime.ts";
import {
  batonDir,
  COPY_PATH,
  cacheDir,
  claudeDir,
  dataDir,
  homeDir,
  isInside,
  stateDir,
  tempDir,
} from "../../system/standard-folders.ts";
import { isNamedAsSecret } from "../secrets/names.ts";
import type { Situation } from "../situation.ts";

type Zone = "project" | "temp" | "outside";
const TEMP_FOLDERS = [
  "/tmp",
  "/var/tmp",
  "/var/folders",
  "/dev/shm",
  "/private/tmp",
  "/private/var/tmp",
  "/private/var/folders",
];
const MOST_LOOKS = 2_000_000;
const SETTINGS_FILES = ["settings.json", "settings.local.json", "baton.json", "baton.local.json"];
const MANAGED_SETTINGS = [
  "/etc/claude-code",
  "/Library/Application Support/ClaudeCode",
  "/Library/Managed Preferences",
];

export const isTempPath = (path: string): boolean => TEMP_FOLDERS.some((folder) => path.startsWith(`${folder}/`));

function cached<T>(make: () => T): () => T {
  let made: [T] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

/** Most calls need none of this, so each fact is looked up when it is first asked for. */
export class Surroundings {
  readonly situation: Situation;
  home = cached(() => realPath(homeDir()));
  project = cached(() => realPath(this.situation.project));
  repository = cached(() => this.repositoryOf(this.project()));
  root = cached(() => projectRoot(this.situation.project, this.repository()));
  /** Baton's own files and the client's settings. Those that exist are there also with their links resolved. */
  #batonsOwn = cached(() => {
    const folders = [claudeDir(), join(this.project(), ".claude")].map((path) => join(path, "/"));
    const inFolders = folders.flatMap((folder) => [COPY_PATH, ...SETTINGS_FILES].map((name) => folder + name));
    // A checkout of Baton that is being worked on is a project like any other.
    const running = [batonDir()].filter((folder) => folder !== this.root());
    const paths = [...inFolders, ...running, stateDir(), cacheDir(), dataDir(), ...MANAGED_SETTINGS];
    return paths.map((path) => ({ path, real: fileInfo(path) && runtime.realPath(path) }));
  });
  /** The innermost first. */
  #zones = cached(() => {
    const zones: [string, Zone][] = [
      [this.root(), this.root() === "/" || this.root() === this.home() ? "outside" : "project"],
      [this.home(), "outside"],
      [`${this.real(claudeDir())}/plans`, "temp"],
      ...[...TEMP_FOLDERS, realPath(resolve(tempDir()))].map((folder): [string, Zone] => [folder, "temp"]),
    ];
    return zones.sort(([a], [b]) => b.length - a.length);
  });
  #facts = new Map<string, unknown>();
  #looks = 0;
  #listed = new Map<string[], ((path: string) => string | undefined)[]>();

  #undoStore = cached(() => {
    const store = `${stateDir()}/undo`;
    return fileInfo(store) ? [store, realPath(store)] : [store];
  });
  #typedHome = cached(homeDir);
  #started = cached(() => fileInfo(this.situation.transcript)?.createdMs ?? 0);

  constructor(situation: Situation) {
    this.situation = situation;
  }

  /** Nothing changes during a check, so each fact needs finding only once. */
  remembered<T>(key: string, find: () => T): T {
    if (!this.#facts.has(key)) this.#facts.set(key, find());
    return this.#facts.get(key) as T;
  }

  real(path: string): string {
    return this.remembered(`real ${path}`, () => realPath(path));
  }

  /** Git's output, or undefined when it fails. */
  git(folder: string, ...args: string[]): Promise<string | undefined> {
    const ask = async () => (await import("../../git/run.ts")).git(folder, args);
    return this.remembered(["git", folder, ...args].join("\0"), ask);
  }

  /** Counts the files that the check looks at. */
  spend(looks: number): void {
    this.#looks += looks;
    if (this.#looks > MOST_LOOKS) throw new Error("the command would take more than 2,000,000 looks at files to check");
  }

  /** The paths of Baton's own that a change to `changed` could reach. */
  batonsOwn(changed: string): string[] {
    const typed = changed.toLowerCase();
    // One that is missing can only be made, and that takes its name.
    const isMade = (path: string) => typed.includes(path.slice(path.lastIndexOf("/")).toLowerCase());
    return this.#batonsOwn().flatMap(({ path, real }) => [path, real ?? (isMade(path) ? this.real(path) : path)]);
  }

  repositoryOf = (path: string): Repository | undefined =>
    this.remembered(`repository ${path}`, () => unlessUnreadable(() => findRepository(path)));

  added(): Promise<string[]> {
    return this.remembered("added folders", async () =>
      (await import("./added-folders.ts")).addedFolders(this.project(), this.situation.transcript),
    );
  }

  /** The innermost known folder decides, so a project or a home in a temp folder is still guarded. */
  async zoneOf(pattern: string): Promise<Zone> {
    const path = fixedPart(pattern);
    // What is in a temp folder may go, but not the folder.
    const holds = ([folder, zone]: [string, Zone]) => isInside(folder, path) && (zone !== "temp" || folder !== pattern);
    const [, zone = "outside"] = this.#zones().find(holds) ?? [];
    if (zone === "project") return zone;
    const main = this.repository()?.project;
    const isWorktree = main && !isInside(main, this.home()) && this.repositoryOf(path)?.project === main;
    if (isWorktree) return "project";
    if (zone === "temp") return zone;
    // Claude's notes to itself.
    if (/^projects\/[^/]+\/memory\/./.test(relative(this.real(claudeDir()), pattern))) return "temp";
    const isBelowHome =
      this.root() === this.home() && isInside(this.home(), path) && !relative(this.home(), pattern).startsWith(".");
    return isBelowHome || (await this.added()).some((folder) => isInside(folder, path)) ? "project" : "outside";
  }

  isDisposable = async (path: string): Promise<boolean> =>
    this.isListed(this.situation.settings.deletablePaths, path) || (await this.zoneOf(path)) === "temp";

  /** A path of the user's config as a pattern. A bare name counts at any depth, as in .gitignore. */
  patternOf(entry: string): string {
    const path = entry
      .trim()
      .replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/, () => this.home())
      .replace(/(?<=.)\/$/, "");
    return realPath(resolve(this.project(), wildcards(path.includes("/") ? path : `**/${path}`)));
  }

  isListed(entries: string[], path: string): boolean {
    if (entries.length === 0) return false;
    const matchers = this.#listed.get(entries) ?? entries.map((entry) => matcher(this.patternOf(entry), true));
    this.#listed.set(entries, matchers);
    return matchers.some((matches) => matches(path));
  }

  isNamedSecret = (path: string): boolean => isNamedAsSecret(path, this.#typedHome());

  /** By the user's config. Undo's snapshots count too, because they are exact copies. */
  isListedSecret = (path: string): boolean =>
    this.#undoStore().some((store) => isInside(store, path)) ||
    this.isListed(this.situation.settings.secretPaths, path);

  /** Whether a path came into being during this conversation. */
  isNew = (path: string): boolean => {
    const started = this.#started();
    return started > 0 && (fileInfo(path)?.createdMs ?? 0) >= started;
  };

  /** As the user would write it. */
  name = (path: string): string => {
    if (path.startsWith(`${this.project()}/`)) return show(path.slice(this.project().length + 1));
    return show(isInside(this.home(), path) ? `~${path.slice(this.home().length)}` : path);
  };
}
