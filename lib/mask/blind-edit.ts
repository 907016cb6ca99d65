// Claude cannot see a masked value, so it can change or drop one without knowing, and cannot type it back.
import type { HookEvent } from "../contract/events.ts";
import { basename, relative } from "../deps/path.ts";
import { secretsOfEnvironment } from "../secrets/file-secrets.ts";
import { allSecretFiles, knownValuesOf } from "../secrets/machine.ts";
import { isDotenv } from "../secrets/secret-file-names.ts";
import { joinOverlaps, type Span } from "../secrets/spans.ts";
import { realFolder } from "../system/read-files.ts";
import { runtime } from "../system/runtime.ts";
import { asObjects, asString, type JsonObject, parseObject } from "../text/json.ts";
import { findSecrets } from "./masking.ts";
import type { Objection } from "./objection.ts";
import { fileText, isCommitted } from "./written-file.ts";

const editsOf = (input: JsonObject): JsonObject[] =>
  [input, ...asObjects(input.edits)].filter((edit) => edit.old_string);

/** Whether `old` matches part of the secret, and not all of it. */
function cutsInto(old: string, text: string, { start, end }: Span): boolean {
  for (let at = text.indexOf(old, start - old.length + 1); at >= 0 && at < end; at = text.indexOf(old, at + 1))
    if (at > start || at + old.length < end) return true;
  return false;
}

function textAfter(input: JsonObject, before: string): string {
  if (typeof input.content === "string") return input.content;
  if (input.notebook_path) {
    const isReplaced = (cell: JsonObject, at: number) =>
      input.edit_mode !== "insert" && [cell.id, `cell-${at}`].includes(input.cell_id);
    const kept = asObjects(parseObject(before)?.cells).filter((cell, at) => !isReplaced(cell, at));
    return JSON.stringify([kept, input.new_source]);
  }
  return editsOf(input).reduce(
    (text, { old_string, new_string }) => text.replaceAll(asString(old_string), () => asString(new_string)),
    before,
  );
}

/** A variable that was loaded from this very file ends with the session. */
function isInEnvironment(value: string, path: string): boolean {
  return (
    !isDotenv(basename(path)) && secretsOfEnvironment(runtime.environment()).some((own) => own.value.includes(value))
  );
}

export async function objectionToBlindEdit(
  { tool_input: input, cwd }: HookEvent<"PreToolUse">,
  path: string,
): Promise<Objection | undefined> {
  // The client's edits match either line end.
  const before = fileText(path).replaceAll("\r\n", "\n");
  const files = await allSecretFiles([path]);
  const secrets = joinOverlaps(findSecrets(before, await knownValuesOf(files)));
  const file = relative(cwd, path);
  const cut = secrets.find((span) => editsOf(input).some((edit) => cutsInto(asString(edit.old_string), before, span)));
  if (cut) {
    const reason =
      `Baton (mask): this edit would also change the masked value of ${cut.name} in ${file}. ` +
      "Give old_string more of the text around it.";
    return { kind: "deny", rule: "mask.inside-secret", reason };
  }
  const after = textAfter(input, before);
  const others = files.filter((other) => realFolder(other) !== realFolder(path));
  for (const { start, end, name } of secrets) {
    const value = before.slice(start, end);
    if (after.includes(value) || isInEnvironment(value, path)) continue;
    if (others.some((other) => fileText(other).includes(value)) || (await isCommitted(value, path))) continue;
    const reason =
      `Baton (mask): this removes the only known copy of ${name} from ${file}, and a placeholder cannot bring it back. ` +
      "To move it, first copy it with a command that does not print it, such as `sed -n '…p' FILE >> .env`.";
    return { kind: "ask", rule: "mask.last-copy", reason };
  }
  return undefined;
}
