import type { HookEvent } from "../contract/events.ts";
import { resolve } from "../deps/path.ts";
import { secretsOfFile } from "../secrets/file-secrets.ts";
import { addKnownValues, findKnownValues } from "../secrets/known-values.ts";
import { machineSecrets } from "../secrets/machine.ts";
import { fileText } from "./file-text.ts";
import { editedFile, refusal, strayPlaceholder } from "./placeholder.ts";

/** Without its tag, `[masked:NAME]` could be anyone's text. Over the secret of that name, it would destroy it. */
function miscopied(input: unknown, text: string, file: string): string | undefined {
  const written = JSON.stringify(input);
  const known = addKnownValues(new Map(machineSecrets()), secretsOfFile(text, file));
  const stems = findKnownValues(text, known).map(({ name }) => `masked:${name}`);
  return stems.find((stem) => written.includes(stem) && !text.includes(stem));
}

/** The mod has already put back every value that it could. */
export function whyPlaceholderStops({ tool_name, tool_input, cwd }: HookEvent<"PreToolUse">): string | undefined {
  const file = editedFile(tool_name, tool_input);
  const text = file ? fileText(resolve(cwd, file)) : "";
  const stray = strayPlaceholder(tool_input, text) ?? (file && text && miscopied(tool_input, text, file));
  return stray ? refusal(stray, file) : undefined;
}
