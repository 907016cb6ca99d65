import * as v from "../../deps/valibot.ts";
import { filledText, objectOnly } from "../../text/shapes.ts";
import { flag, setting, wholeNumber } from "../setting.ts";

export interface ConfiguredRow {
  command?: string[];
  extensions?: string[];
  evidence?: string[];
  stdin?: boolean;
}

/** By name. `false` turns a formatter off. */
export type ConfiguredRows = Record<string, ConfiguredRow | false>;

function rowsSchema(): v.GenericSchema<unknown, ConfiguredRows> {
  const words = v.array(filledText());
  const row = v.strictObject({
    command: v.optional(v.pipe(words, v.nonEmpty())),
    extensions: v.optional(words),
    evidence: v.optional(words),
    stdin: v.optional(v.boolean()),
  });
  return objectOnly(v.record(v.string(), v.union([v.literal(false), objectOnly(row)])));
}

export const format = {
  formatters: setting<ConfiguredRows>({
    about: "Formatters to add, change or turn off, by name.",
    default: {},
    schema: rowsSchema,
    expects:
      'an object that maps each name to false, or to an object with "command", "extensions" and "evidence" ' +
      '(lists of strings) and "stdin" (true or false)',
    // Turning a formatter off runs nothing. Any other row decides what runs.
    inProject: (rows) => Object.fromEntries(Object.entries(rows).filter(([, row]) => row === false)),
  }),
  shellcheck: flag("Tell Claude of ShellCheck's errors and warnings in an edited shell script.", true),
  timeoutSeconds: wholeNumber("How long a formatter or ShellCheck may take.", 15, 1),
};
