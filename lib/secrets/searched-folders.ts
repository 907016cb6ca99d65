import { BUILD_FOLDERS, PACKAGE_FOLDERS, VENDOR_FOLDERS } from "../text/file-kinds.ts";
import { wordSet } from "../text/words.ts";

/** Other people's code, what is built, fixtures, whose keys are made up, and translations of the word "password". */
const SKIPPED = wordSet(`${PACKAGE_FOLDERS} ${VENDOR_FOLDERS} third_party ${BUILD_FOLDERS} out
  fixtures __fixtures__ testdata examples locales i18n`);
const HIDDEN_BUT_SEARCHED = wordSet(
  ".claude .secrets .devcontainer .streamlit .vercel .docker .config .envs .kamal .vscode .dbt",
);

/** Whether a folder of this name is searched for secret files. */
export const isSearchedFolder = (name: string): boolean =>
  name.startsWith(".") ? HIDDEN_BUT_SEARCHED.has(name) : !SKIPPED.has(name);
