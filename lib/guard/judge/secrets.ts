import { existing, infoOf, realPath, unlessUnreadable } from "../../commands/disk.ts";
import { ANY, DEEP, isLiteral, isUnknown, matcher, STAR } from "../../commands/marks.ts";
import { basename, join } from "../../deps/path.ts";
import { readText } from "../../system/files.ts";

const TEMPLATE =
  /[._-](?:example|sample|template|tmpl|tpl|dist|defaults?|schema|pub)(?:\.\w+)?$|^(?:example|sample|template)\.env$/;
const CODE_OR_PROSE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|php|md|html|lock)$/;
const CERTIFICATE =
  /(?:^|[._-])(?:ca|cacerts?|certs?|certificates?|crt|chain|fullchain|bundle|pub|public|pubkey|roots?|csr|dhparams?)(?:[._-]|$)/;
const SECRET_NAME =
  /^\.env(?:$|[._~-]|rc$)|.\.env$|^\.dev\.vars$|^id_(?:rsa|dsa|ecdsa|ed25519)|_(?:rsa|ed25519)$|^ssh_host_\w+_key$|\.(?:p12|pfx|ppk|p8|ovpn|jks|keystore|kdbx|keyring|keychain(?:-db)?)$|^[._]netrc$|^\.(?:pgpass|git-credentials|pypirc|vault-token|s3cfg|boto|my(?:login)?\.cnf|htpasswd|databrickscfg|dockercfg|credentials\.json)$|^(?:credentials|(?:client_secret|service[_-]?account|.*firebase-adminsdk)[\w.-]*)\.json$|^kubeconfig$|^(?:gcp|sa|private)[_-]?key\.json$|^(?:private|secret).*\.(?:asc|gpg)$|^secrets\.(?:ya?ml|json|toml)$/;
/** Below any home folder. Everything in these is secret, but for HARMLESS. */
const SECRET_FOLDER =
  /\/(?:\.ssh|\.aws|\.gnupg|\.azure|\.kube|\.password-store|\.config\/(?:gcloud|op|github-copilot)|\.oci|\.gcp|etc\/(?:ssl\/private|wireguard))(?:\/|$)/;
const HARMLESS =
  /\/\.ssh\/(?:config(?:\.d\/.*)?|known_hosts.*|authorized_keys|allowed_signers)$|\/\.aws\/config$|\/\.kube\/(?:http-)?cache\b|\/\.gnupg\/(?:.*\.conf|pubring.*)$|\/gcloud\/(?:logs|configurations)\b/;
const SECRET_PATH =
  /\/(?:\.docker\/config\.json|\.config\/(?:gh\/hosts\.yml|rclone\/rclone\.conf|doctl\/config\.yaml|sops\/age\/keys\.txt|hub|glab-cli\/config\.yml|containers\/auth\.json|solana\/id\.json)|\.(?:fly|netlify)\/config\.\w+|\.m2\/settings(?:-security)?\.xml|\.gradle\/gradle\.properties|login data|logins\.json|key4\.db|kubernetes\/admin\.conf|k3s\/k3s\.yaml|\.(?:cargo|gem)\/credentials(?:\.toml)?|\.terraform\.d\/credentials\.tfrc\.json|\.terraformrc|(?:\.codex|opencode|composer)\/auth\.json|\.gemini\/oauth_creds\.json|huggingface\/token)$|^(?:\/private)?\/etc\/g?shadow-?$|^\/proc\/[^/]+\/environ$|^\/(?:var\/)?run\/secrets\/./;
/** Where tools keep their logins, in the hidden folders of the user's home. A project's .npmrc holds only settings. */
const IN_HOME =
  /^\.(?:npmrc|yarnrc\.yml)$|^\.(?:config\/|local\/share\/)?[^/]+\/(?:credentials?|auth|tokens?|secrets?|oauth_creds|wallet|kaggle|firebase-tools)(?:\.\w+)?$|^\.(?:config\/)?\.?(?:hcloud|stripe|aliyun|scw|wrangler\/config|ethereum\/keystore)\//;
/** For a pattern that is matched at any depth, where looking at every file would be slow. */
const TYPICAL = ".env .env.local .env.production id_rsa id_ed25519 key.pem server.key credentials.json";

/** By its name alone, in any letter case, since macOS ignores that. */
export function isSecret(file: string, home: string): boolean {
  const path = file.toLowerCase().replace(/\/$/, "");
  const name = basename(path);
  if (TEMPLATE.test(name) || CODE_OR_PROSE.test(name) || HARMLESS.test(path)) return false;
  if (name.endsWith(".key")) return !/pub|gpg/.test(name);
  if (name.endsWith(".pem"))
    return (
      /priv|(?<!pub(?:lic)?[._-]?)key\./.test(name) || !(CERTIFICATE.test(name) || /\/(?:ssl|tls)\/certs\//.test(path))
    );
  if (file.startsWith(`${home}/.`) && IN_HOME.test(path.slice(home.length + 1))) return true;
  return SECRET_NAME.test(name) || SECRET_FOLDER.test(path) || SECRET_PATH.test(path);
}

/** The secrets that a path or pattern names, also through a link. */
export function secretsAt(pattern: string, isSecret: (path: string) => boolean, onThisMachine: boolean): string[] {
  const name = basename(pattern);
  if (isLiteral(name) && isSecret(pattern)) return [pattern];
  const found = onThisMachine && !isUnknown(pattern) ? existing(pattern) : [];
  const isBroad = name.replaceAll(ANY, "").replaceAll(DEEP, "") === "";
  const secrets = found.filter((path) => isSecret(path) || isSecret(realPath(path)));
  if (pattern.includes(DEEP) && isBroad) return secrets.filter(() => isSecret(pattern));
  if (secrets.length > 0 || isLiteral(name) || (found.length > 0 && !pattern.includes(DEEP))) return secrets;
  const matches = matcher(name);
  const isAimed = name !== STAR && !isUnknown(name) && !name.endsWith(".json") && TYPICAL.split(" ").some(matches);
  return isAimed || isSecret(pattern) ? [pattern] : [];
}

/** The .env files at the top of a folder that a search would print a line of. Only a pattern's plain words count. */
export function secretsFoundBy(patterns: string[], folder: string, isSecret: (path: string) => boolean): string[] {
  const choices = patterns.flatMap((pattern) => pattern.slice(0, 500).split(/\\?\|/)).filter(isLiteral);
  const wordLists = choices.map((choice) =>
    choice
      .replaceAll("\\.", "\0")
      .split(/\\\w|\[[^\]]*\]|\{[\d,]*\}|[.*+?^$]/)
      .map((word) => word.replaceAll("\0", ".")),
  );
  const isPrinted = (line: string) =>
    line.includes("=") && wordLists.some((words) => words.every((word) => line.includes(word)));
  const files = existing(join(folder, `.env${STAR}`)).filter((file) => isSecret(file) && infoOf(file)?.isFile);
  const linesOf = (file: string) => unlessUnreadable(() => readText(file))?.split("\n") ?? [];
  return files.filter((file) => linesOf(file).some(isPrinted));
}
