// The secrets that the mod knows. They live in its memory alone, and one that is rotated stays known.
import type { Client } from "../../mod/client.ts";
import { runBaton } from "../../mod/run-baton.ts";
import { secretsOfVariable } from "../../secrets/file-secrets.ts";
import { addKnownValues } from "../../secrets/known-values.ts";
import type { Survey } from "../survey.ts";
import { refresh, type SecretFiles, searchProject, takeIn } from "./secret-files.ts";

export interface Knowledge extends SecretFiles {
  isOn: boolean;
  salt: string;
}

const SURVEY_TIMEOUT_MS = 5000;

export const newKnowledge = (): Knowledge => ({
  isOn: true,
  values: new Map(),
  salt: crypto.randomUUID(),
  files: new Map(),
  folders: new Map(),
});

/** Kept, so that a secret has the same placeholder after a resume. */
async function loadSalt($: Client, knowledge: Knowledge): Promise<void> {
  const stored = await $.store.get("salt");
  if (typeof stored === "string") knowledge.salt = stored;
  else await $.store.set("salt", knowledge.salt);
}

/** A mod can only ask for variables whose names it knows. */
async function readEnvironment($: Client, knowledge: Knowledge): Promise<void> {
  const { exitCode, stdout, stderr } = await $.process.run(["/usr/bin/env", "-0"]);
  if (exitCode !== 0) throw new Error(stderr.trim());
  for (const entry of stdout.split("\0")) {
    const sign = entry.indexOf("=");
    addKnownValues(knowledge.values, secretsOfVariable(entry.slice(0, sign), entry.slice(sign + 1)));
  }
}

/** Asks Baton for its config and the project's secret files. If it is slow or broken, the mod searches by itself. */
export async function survey($: Client, knowledge: Knowledge): Promise<void> {
  const answer = await runBaton<Survey>($, ["mask"], {}, SURVEY_TIMEOUT_MS).catch(() => undefined);
  if (answer) knowledge.isOn = answer.isOn;
  else if (/\b(?:mask|all|1)\b/i.test((await $.env.get("BATON_DISABLE")) ?? "")) knowledge.isOn = false;
  if (knowledge.isOn) await (answer ? takeIn($, knowledge, answer.secretFiles) : searchProject($, knowledge));
}

export async function learn($: Client, knowledge: Knowledge): Promise<void> {
  // What fails here is tried again at the next prompt or call, whose output is withheld if that fails too.
  await Promise.allSettled([
    survey($, knowledge),
    refresh($, knowledge),
    // With a salt of this run alone, a resumed conversation has to read a file again before editing it.
    loadSalt($, knowledge),
    readEnvironment($, knowledge).catch((error) =>
      $.ui.log(`The environment's secrets are not masked, as it could not be listed: ${error.message}`),
    ),
  ]);
}
