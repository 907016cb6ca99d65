// A password that a committed `.env.example` holds is everybody's. Masking it would hide it in the tests and docs too.
import { basename, dirname } from "../deps/path.ts";
import { git } from "../git/run.ts";
import { type Secret, secretsOfFile } from "./file-secrets.ts";
import { looksGenerated } from "./randomness.ts";
import { secretsAt } from "./read-secrets.ts";

const TEMPLATE_ENDINGS = ["example", "sample", "template", "dist"];

/** The template on disk proves nothing, since `cp .env .env.example` is how many are made. */
async function committedValues(template: string): Promise<string[]> {
  const text = await git(dirname(template), ["cat-file", "blob", `HEAD:./${basename(template)}`]);
  return secretsOfFile(text ?? "", template).map(({ value }) => value);
}

/** A generated value stays a secret: it may have been committed by mistake. */
export async function unsharedSecretsAt(path: string): Promise<Secret[]> {
  const secrets = secretsAt(path);
  const chosen = secrets.map(({ value }) => value).filter((value) => !looksGenerated(value));
  if (chosen.length === 0) return secrets;
  const templates = [...new Set([path, `${dirname(path)}/.env`])]
    .flatMap((stem) => TEMPLATE_ENDINGS.map((ending) => `${stem}.${ending}`))
    .filter((template) => secretsAt(template).some(({ value }) => chosen.includes(value)));
  const committed = (await Promise.all(templates.map(committedValues))).flat();
  return secrets.filter(({ value }) => !(chosen.includes(value) && committed.includes(value)));
}
