import { expect, test } from "vitest";
import { isPerhapsSecret, isSecretFileName, isSurelySecret } from "../../lib/secrets/secret-file-names.ts";

const kindOf = (name, folder) =>
  isSurelySecret(name) ? "surely" : isPerhapsSecret(name, folder) ? "perhaps" : "by no name";

test.each([
  [".env", "surely", true],
  [".ENV.Production", "surely", true],
  ["prod.env", "surely", true],
  ["id_ed25519", "surely", true],
  ["release.keystore", "surely", false],
  [".mcp.json", "perhaps", true],
  ["secrets/db", "perhaps", true],
  ["secrets.enc.yaml", "perhaps", false],
  ["default.key", "by no name", true],
  [".env.dist", "by no name", false],
  ["example.env", "by no name", false],
  ["id_ed25519.pub", "by no name", false],
  ["secrets/index.ts", "by no name", false],
])("%s is %s a secret, and gives values: %s", (path, kind, givesValues) => {
  const [name, folder = "app"] = path.split("/").reverse();
  expect([kindOf(name, folder), isSecretFileName(name, folder)]).toEqual([kind, givesValues]);
});
