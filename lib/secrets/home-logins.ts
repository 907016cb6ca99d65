import { fileInfo } from "../system/read-files.ts";
import { homeDir } from "../system/standard-folders.ts";
import { wordList } from "../text/words.ts";

/** Programs read these by themselves, and print what they hold in an error or a verbose run. */
const LOGIN_FILES = wordList(`
  .aws/credentials .pgpass .my.cnf .netrc .git-credentials .npmrc .pypirc .docker/config.json .kube/config .vault-token
  .cargo/credentials.toml .gem/credentials .m2/settings.xml .gradle/gradle.properties`);

export function withHomeLogins(secretFiles: string[]): string[] {
  const logins = LOGIN_FILES.map((name) => `${homeDir()}/${name}`).filter((path) => fileInfo(path)?.isFile);
  return [...new Set([...secretFiles, ...logins])];
}
