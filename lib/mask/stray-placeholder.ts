import type { HookEvent } from "../contract/events.ts";
import { editedPath } from "../contract/tools.ts";
import { resolve } from "../deps/path.ts";
import { secretsOfFile } from "../secrets/file-secrets.ts";
import { addKnownValues, findKnownValues } from "../secrets/known-values.ts";
import { machineSecrets } from "../secrets/machine.ts";
import type { Objection } from "./objection.ts";
import { refusal, strayPlaceholder } from "./placeholder.ts";
import { fileText } from "./written-file.ts";

/** Without its tag, `[masked:NAME]` could be anyone's text. Over the secret of that name, it would destroy it. */
function miscopied(input: unknown, text: string, file: string): string | undefined {
  const written = JSON.stringify(input);
  const known = addKnownValues(new Map(machineSecrets()), secretsOfFile(text, file));
  const stems = findKnownValues(text, known).map(({ name }) => `masked:${name}`);
  return stems.find((stem) => written.includes(stem) && !text.includes(stem));
}

/** The mod has already put back every value that it could. */
export function objectionToPlaceholder({ tool_name, tool_input, cwd }: HookEvent<"PreToolUse">): Objection | undefined {
  const file = editedPath(tool_name, tool_input);
  const text = file ? fileText(resolve(cwd, file)) : "";
  const stray = strayPlaceholder(tool_input, text) ?? (file && text && miscopied(tool_input, text, file));
  return stray ? { kind: "deny", rule: "mask.placeholder", reason: refusal(stray, file) } : undefined;
}
