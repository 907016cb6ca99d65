// Which folders are searched for secret files. The search has a limit, so the less likely ones wait.
import { BUILD_FOLDERS, CACHE_FOLDERS, PACKAGE_FOLDERS, VENDOR_FOLDERS } from "../text/file-kinds.ts";
import { wordSet } from "../text/words.ts";

/** Other people's code, what tools make, fixtures, whose keys are made up, and translations of the word "password". */
const SKIPPED = wordSet(`${PACKAGE_FOLDERS} ${VENDOR_FOLDERS} third_party ${BUILD_FOLDERS} ${CACHE_FOLDERS} out
  .git .hg .svn .jj .yarn .pixi .conda fixtures __fixtures__ testdata locales i18n`);
const HIDDEN_WITH_SETTINGS = wordSet(
  ".claude .secrets .devcontainer .streamlit .vercel .docker .config .envs .kamal .vscode .dbt",
);
const SOURCES = wordSet("src lib test tests spec docs public assets static components");

export const EXAMPLES = "examples";

export const isSearchedFolder = (name: string): boolean => !SKIPPED.has(name);

/** Such a folder has many subfolders, and seldom a secret in them. */
export const holdsSources = (name: string): boolean => SOURCES.has(name);

export const isUnlikelyFolder = (name: string): boolean =>
  name === EXAMPLES || (name.startsWith(".") && !HIDDEN_WITH_SETTINGS.has(name));
