// The names and places that mark a file as a secret.
import { basename } from "../../deps/path.ts";
import { endsWithOneOf, nameIsOneOf, passesThroughOneOf, startsWithOneOf } from "../path-lists.ts";

const TEMPLATE = /[._-](?:example|sample|template|tmpl|tpl|dist|defaults?|schema|pub)(?:\.\w+)?$/i;
const isExample = nameIsOneOf("example.env sample.env template.env");
export const isCodeOrProse = nameIsOneOf(
  "*.js *.jsx *.cjs *.mjs *.ts *.tsx *.cts *.mts *.py *.rb *.go *.rs *.java *.php *.md *.html *.lock",
);

/** Words in the name of a .pem file that holds no key. */
const PUBLIC_WORDS =
  "ca cacert cacerts cert certs certificate certificates crt chain fullchain bundle pub public pubkey root roots csr dhparam dhparams".split(
    " ",
  );

const hasSecretName = nameIsOneOf(`
  .env .env.* .env_* .env-* .env~* .envrc *.env .dev.vars .dev.vars.* .flaskenv
  id_rsa* id_dsa* id_ecdsa* id_ed25519* *_rsa *_ed25519 ssh_host_*_key
  *.p12 *.pfx *.ppk *.p8 *.ovpn *.jks *.keystore *.kdbx *.keyring *.keychain *.keychain-db
  .netrc _netrc .pgpass .git-credentials .pypirc .vault-token .s3cfg .boto .my.cnf .mylogin.cnf .htpasswd
  .databrickscfg .dockercfg .terraformrc kubeconfig credentials.json .credentials.json
  client_secret*.json serviceaccount*.json service-account*.json service_account*.json *firebase-adminsdk*.json
  gcp*key.json sa-key.json sa_key.json sakey.json private*key.json private*.asc private*.gpg secret*.asc secret*.gpg
  secrets.yml secrets.yaml secrets.json secrets.toml
  login␣data local␣state logins.json key4.db cookies.binarycookies claude_desktop_config.json`);

/** Below any home folder. Everything in these is secret, but for what `isSetting` lists. */
const isInSecretFolder = passesThroughOneOf(`
  .ssh .aws .gnupg .azure .kube .password-store .oci .gcp .config/gcloud .config/op .config/github-copilot
  etc/ssl/private etc/wireguard Library/Keychains Library/Cookies Library/Group␣Containers/*1password
  .config/1Password .config/Bitwarden*`);
const isSetting = endsWithOneOf(`
  .ssh/config .ssh/config.d .ssh/config.d/** .ssh/known_hosts* .ssh/authorized_keys .ssh/allowed_signers .aws/config
  .kube/cache** .kube/http-cache** .gnupg/**.conf .gnupg/pubring* gcloud/logs** gcloud/configurations**`);

const isToolLogin = endsWithOneOf(`
  .docker/config.json .config/gh/hosts.yml .config/rclone/rclone.conf .config/doctl/config.yaml .config/hub
  .config/sops/age/keys.txt .config/glab-cli/config.yml .config/containers/auth.json .config/solana/id.json
  .fly/config.* .netlify/config.* .config/*netlify*/config.json .config/ngrok/ngrok.yml .config/helm/repositories.yaml
  .m2/settings.xml .m2/settings-security.xml .gradle/gradle.properties kubernetes/admin.conf k3s/k3s.yaml
  .cargo/credentials* .gem/credentials* .terraform.d/credentials.tfrc.json .codex/auth.json opencode/auth.json
  composer/auth.json .gemini/oauth_creds.json huggingface/token .config/**/Cookies .config/**/cookies.sqlite
  .config/*/User/globalStorage/state.vscdb`);
const isSystemSecret = startsWithOneOf(`
  /etc/shadow* /etc/gshadow* /etc/master.passwd /etc/kcpassword /var/db/SystemKey /proc/*/environ
  /run/secrets/* /var/run/secrets/*`);

/** Where tools keep their logins, in the hidden folders of the user's home. A project's .npmrc holds only settings. */
const isHomeSecret = startsWithOneOf(`
  .npmrc .yarnrc.yml .hcloud .config/hcloud .stripe .config/stripe .aliyun .config/scw .wrangler/config
  .config/.wrangler/config .ethereum/keystore .config/ethereum/keystore`);
const TOOL_FOLDER = /^\.(?:config\/.+|(?:local\/share\/)?[^/]+)\/[^/]+$/;
const LOGIN_FILES =
  "credential credentials auth token tokens secret secrets oauth_creds wallet kaggle firebase-tools".split(" ");

export const isInExamples = passesThroughOneOf(
  "test tests __tests__ spec specs fixtures testdata examples docs locales i18n",
);

/** For a pattern that matches no file here. */
export const TYPICAL_NAMES = [".env", ".env.local", ".env.production", "id_rsa", "id_ed25519", "key.pem", "server.key"];

/** Such a file may hold certificates, a private key, or both. Only its content tells. */
export const isCertificateFile = nameIsOneOf("*.pem *.key *.crt *.cer *.cert *.asc");

const hasDoubtfulName = nameIsOneOf(`
  *.tfvars *.tfvars.json *.tfstate *.tfstate.backup .npmrc .yarnrc.yml auth.json token.json tokens.json token *.token
  credentials credentials.* .credentials secret secrets secret.* secrets.* .secret .secrets *.secret *.secrets
  env.* *api*key*.txt *token*.txt *password*.txt local.settings.json keystore.properties`);
const isInDoubtfulFolder = passesThroughOneOf(".secrets secrets .credentials credentials");

/** Such a file often holds a secret and often does not, so its content decides. */
export function isDoubtful(path: string): boolean {
  const [folder = "", name = ""] = path.split("/").slice(-2);
  return (hasDoubtfulName(name) || isInDoubtfulFolder(folder)) && !isCodeOrProse(name) && !TEMPLATE.test(name);
}

function isPrivatePem(path: string, name: string): boolean {
  if (/priv|(?<!pub(?:lic)?[._-]?)key\./.test(name)) return true;
  return !name.split(/[._-]/).some((word) => PUBLIC_WORDS.includes(word)) && !/\/(?:ssl|tls)\/certs\//.test(path);
}

function isInHome(relative: string): boolean {
  const stem = basename(relative).replace(/\.\w+$/, "");
  return isHomeSecret(relative) || (TOOL_FOLDER.test(relative) && LOGIN_FILES.includes(stem));
}

export function isNamedAsSecret(file: string, home: string): boolean {
  // What other systems keep in .config, macOS keeps in these two.
  const path = file
    .toLowerCase()
    .replace(/\/library\/(?:application support|preferences)\//, "/.config/")
    .replace(/^\/private(?=\/)|\/$/g, "");
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (isCodeOrProse(name) || TEMPLATE.test(name) || isExample(name) || isSetting(path)) return false;
  if (name.endsWith(".key")) return !/pub|gpg/.test(name);
  if (name.endsWith(".pem")) return isPrivatePem(path, name);
  const homePrefix = `${home.toLowerCase().replace(/^\/private(?=\/)/, "")}/`;
  if (path.startsWith(`${homePrefix}.`) && isInHome(path.slice(homePrefix.length))) return true;
  return hasSecretName(name) || isInSecretFolder(path) || isToolLogin(path) || isSystemSecret(path);
}
