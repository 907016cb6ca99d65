import { wordSet } from "../text/words.ts";

/** Other people's code, what is built, fixtures, whose keys are made up, and translations of the word "password". */
const SKIPPED = wordSet(`
  node_modules vendor third_party venv site-packages Pods target build dist out coverage __pycache__
  fixtures __fixtures__ testdata examples locales i18n`);
const HIDDEN_BUT_SEARCHED = wordSet(".claude .secrets .devcontainer .streamlit .vercel .docker .config .envs .kamal");

/** How many folders are listed for masking. Hooks list fewer, because the user waits for them. */
export const MOST_FOLDERS_FOR_MASKING = 600;

/** Whether a folder of this name is searched for secret files. */
export const isSearchedFolder = (name: string): boolean =>
  name.startsWith(".") ? HIDDEN_BUT_SEARCHED.has(name) : !SKIPPED.has(name);
