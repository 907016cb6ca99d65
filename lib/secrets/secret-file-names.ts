import { wordSet } from "../text/words.ts";
import { isDotenv } from "./file-secrets.ts";

/** Larger files are data, not settings. */
export const LARGEST_SECRET_FILE = 256_000;

const NAMES = wordSet(`
  .npmrc .yarnrc.yml .pypirc .netrc .pgpass .git-credentials .vault-token .secrets .mcp.json auth.json kubeconfig
  credentials settings.local.json local.settings.json id_rsa id_dsa id_ecdsa id_ed25519`);
const KINDS = [
  /\.(?:pem|key|p8|tfvars|secret)$/,
  /^\.?(?:secrets?|credentials)(?:[._-][\w.-]*)?\.(?:json|ya?ml|toml|ini|properties)$/,
  /^(?:client_secret|service[_-]?account|.*firebase-adminsdk).*\.json$/,
];
const TEMPLATE = /(?:^|[._-])(?:example|sample|template|tmpl|tpl|dist|defaults?|schema|enc|sops)(?:[._-]|$)/;
const CODE_OR_PROSE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|php|sh|md|html|lock)$/;

/** Whether a project keeps secrets in a file of this name. `folderName` is that of the folder which holds it. */
export function isSecretFileName(fileName: string, folderName: string): boolean {
  const name = fileName.toLowerCase();
  const isNamed = isDotenv(name) || NAMES.has(name) || KINDS.some((kind) => kind.test(name));
  return (isNamed || /^\.?secrets$/.test(folderName)) && !TEMPLATE.test(name) && !CODE_OR_PROSE.test(name);
}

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
  return (isNamed || ALWAYS_CONFIG.test(name)) && !TEMPLATE.test(name);
}

/** Git's arguments to list those of the paths that follow which it ignores. A tracked file is never among them. */
export const LIST_IGNORED = "--literal-pathspecs ls-files -z --others --ignored --exclude-standard --".split(" ");
