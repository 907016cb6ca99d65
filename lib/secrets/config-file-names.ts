import { isTemplate } from "./secret-file-names.ts";

const ALWAYS_CONFIG = /\.(?:ini|cfg|cnf|conf|properties)$/;
const DATA = /\.(?:ya?ml|toml|jsonc?|xml|config)$/;
const CODE = /\.(?:py|rb|php|exs|[cm]?[jt]s|sh)$/;
const CONFIG_WORD =
  /(?:^|[._-])(?:(?:app|local)?settings|conf|config|configuration|database|db|local|override|private|secrets?|credentials|env|application|parameters)[._-]/;
const CONFIG_FOLDER = /^\.?(?:conf|configs?|settings|instance|environments?)$/i;

/** Whether a file of this name holds settings. It is a secret file if git ignores it. */
export function isConfigFileName(fileName: string, folderName: string): boolean {
  const name = fileName.toLowerCase();
  const isNamed = (DATA.test(name) || CODE.test(name)) && (CONFIG_WORD.test(name) || CONFIG_FOLDER.test(folderName));
  return (isNamed || ALWAYS_CONFIG.test(name)) && !isTemplate(name);
}

/** Git's arguments to list those of the paths that follow which it ignores. A tracked file is never among them. */
export const LIST_IGNORED = "--literal-pathspecs ls-files -z --others --ignored --exclude-standard --".split(" ");
