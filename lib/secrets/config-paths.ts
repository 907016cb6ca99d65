// The paths of files that hold settings. The mask mod bundles this file, so it imports nothing.
const ALWAYS = "ini|cfg|cnf|conf|properties|ya?ml|toml|(?:ba|z|fi)?sh|ps1|bat|cmd";
const DATA_OR_CODE = "jsonc?|xml|config|py|rb|php|exs|[cm]?[jt]s";
const FOLDERS = "conf|configs?|settings|instance|environments?|vscode";
const WORDS =
  "(?:app|local)?settings|conf|config|configuration|database|db|local|override|private|secrets?|credentials|env|" +
  "application|parameters|launchsettings|profiles?|keys";

/** By its ending alone, or data or code with such a word in its name or in such a folder. */
export const CONFIG_PATH = new RegExp(
  String.raw`\.(?:${ALWAYS})$|(?:(?:^|/)\.?(?:${FOLDERS})/[^/]*|(?:^|[/._-])(?:${WORDS})(?:[._-][^/]*)?)\.(?:${DATA_OR_CODE})$`,
  "i",
);
