// The names and places that mark a file as a secret.
import { basename } from "../../deps/path.ts";
import { isCodeOrProse, isPerhapsSecret, isSurelySecret, isTemplate } from "../../secrets/secret-file-names.ts";
import { endsWithOneOf, nameIsOneOf, passesThroughOneOf, startsWithOneOf } from "../../text/path-lists.ts";

/** Words in the name of a .pem file that holds no key. */
const isPublicWord = nameIsOneOf(`
  ca cacert cacerts cert certs certificate certificates crt chain fullchain bundle pub public pubkey root roots csr
  dhparam dhparams`);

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
const isLoginName = nameIsOneOf(
  "credential credentials auth token tokens secret secrets oauth_creds wallet kaggle firebase-tools",
);

export const isInExamples = passesThroughOneOf(
  "test tests __tests__ spec specs fixtures testdata examples docs locales i18n",
);

/** For a pattern that matches no file here. */
export const TYPICAL_NAMES = [".env", ".env.local", ".env.production", "id_rsa", "id_ed25519", "key.pem", "server.key"];

/** Such a file may hold certificates, a private key, or both. Only its content tells. */
export const isCertificateFile = nameIsOneOf("*.pem *.key *.crt *.cer *.cert *.asc");

/** Such a file often holds a secret and often does not, so its content decides. */
export function isDoubtful(path: string): boolean {
  const [folder = "", name = ""] = path.split("/").slice(-2);
  return isPerhapsSecret(name, folder);
}

function isPrivatePem(path: string, name: string): boolean {
  if (/priv|(?<!pub(?:lic)?[._-]?)key\./.test(name)) return true;
  return !name.split(/[._-]/).some(isPublicWord) && !/\/(?:ssl|tls)\/certs\//.test(path);
}

function isInHome(relative: string): boolean {
  const stem = basename(relative).replace(/\.\w+$/, "");
  return isHomeSecret(relative) || (TOOL_FOLDER.test(relative) && isLoginName(stem));
}

export function isNamedAsSecret(file: string, home: string): boolean {
  if (isCodeOrProse(basename(file))) return false;
  // What other systems keep in .config, macOS keeps in these two.
  const path = file
    .toLowerCase()
    .replace(/\/library\/(?:application support|preferences)\//, "/.config/")
    .replace(/^\/private(?=\/)|\/$/g, "");
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (isTemplate(name) || isSetting(path)) return false;
  if (name.endsWith(".key")) return !/pub|gpg/.test(name);
  if (name.endsWith(".pem")) return isPrivatePem(path, name);
  const homePrefix = `${home.toLowerCase().replace(/^\/private(?=\/)/, "")}/`;
  if (path.startsWith(`${homePrefix}.`) && isInHome(path.slice(homePrefix.length))) return true;
  return isSurelySecret(name) || isInSecretFolder(path) || isToolLogin(path) || isSystemSecret(path);
}
