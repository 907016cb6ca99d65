// What a file's name says about secrets, for masking, redaction, the guard and undo. Letter case is ignored.
import { nameIsOneOf } from "../text/path-lists.ts";

export const isDotenv = nameIsOneOf(
  ".env .env.* .env_* .env-* .env~* .envrc *.env .dev.vars .dev.vars.* .flaskenv .Renviron",
);

/** Such a file holds a private key, certificates, or both. */
export const isPemName = nameIsOneOf("*.pem *.key");

const isKeyStore = nameIsOneOf(`
  *.p12 *.pfx *.jks *.keystore *.kdbx *.keyring *.keychain *.keychain-db private*.gpg secret*.gpg .mylogin.cnf
  login␣data local␣state key4.db cookies.binarycookies`);

const isKeyOrLogin = nameIsOneOf(`
  id_rsa* id_dsa* id_ecdsa* id_ed25519* *_rsa *_ed25519 ssh_host_*_key *.ppk *.p8 *.ovpn private*.asc secret*.asc
  .netrc _netrc .pgpass .git-credentials .pypirc .vault-token .s3cfg .boto .my.cnf .htpasswd
  .databrickscfg .dockercfg .terraformrc kubeconfig credentials.json .credentials.json logins.json
  client_secret*.json serviceaccount*.json service-account*.json service_account*.json *firebase-adminsdk*.json
  gcp*key.json sa-key.json sa_key.json sakey.json private*key.json claude_desktop_config.json
  secrets.yml secrets.yaml secrets.json secrets.toml`);

const oftenHoldsSecret = nameIsOneOf(`
  *.tfvars *.tfvars.json *.tfstate *.tfstate.backup .npmrc .yarnrc.yml auth.json token.json tokens.json token *.token
  credentials credentials.* .credentials secret secrets secret.* secrets.* .secret .secrets *.secret *.secrets
  .secrets.* .credentials.* secret-*.* secrets-*.* secret_*.* secrets_*.* credentials-*.* credentials_*.*
  .env* env.* *api*key*.txt *token*.txt *password*.txt local.settings.json keystore.properties
  .mcp.json settings.local.json`);
const isSecretsFolder = nameIsOneOf("secrets .secrets credentials .credentials");

export const isCodeOrProse = nameIsOneOf(
  "*.js *.jsx *.cjs *.mjs *.ts *.tsx *.cts *.mts *.py *.rb *.go *.rs *.java *.php *.md *.html *.lock",
);

const TEMPLATE =
  /[._-](?:example|sample|template|tmpl|tpl|dist|defaults?|schema|pub)(?:\.\w+)?$|^(?:example|sample|template)\.env$/i;

/** Made to be shared: a file with blanks to fill in, or a public key. */
export const isTemplate = (name: string): boolean => TEMPLATE.test(name);

const isShared = (name: string): boolean => isCodeOrProse(name) || isTemplate(name);

/** The name alone marks the file as a secret. */
export const isSurelySecret = (name: string): boolean =>
  (isDotenv(name) || isKeyOrLogin(name) || isKeyStore(name)) && !isShared(name);

/** Such a file often holds a secret and often does not, so its content decides. */
export const isPerhapsSecret = (name: string, folderName: string): boolean =>
  (oftenHoldsSecret(name) || isSecretsFolder(folderName)) && !isShared(name);

/** Binary or encrypted files have no values to take, and a script is read as code. */
const hasNoValues = (name: string): boolean => isKeyStore(name) || /[._-](?:enc|sops)(?:[._-]|$)|\.sh$/i.test(name);

/** Whether secrets' values are taken from a file of this name. `folderName` is that of the folder which holds it. */
export const isSecretFileName = (name: string, folderName: string): boolean =>
  !isCodeOrProse(name) &&
  (isSurelySecret(name) || isPerhapsSecret(name, folderName) || (isPemName(name) && !isTemplate(name))) &&
  !hasNoValues(name);
