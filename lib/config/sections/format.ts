import * as z from "../../deps/zod.ts";
import { filledText } from "../../text/shapes.ts";
import { flag, setting, wholeNumber } from "../setting.ts";

export interface ConfiguredRow {
  command?: string[];
  extensions?: string[];
  evidence?: string[];
  stdin?: boolean;
  templates?: boolean;
}

/** By name. `false` turns a formatter off. */
export type ConfiguredRows = Record<string, ConfiguredRow | false>;

function rowsSchema(): z.Schema<ConfiguredRows> {
  const words = z.array(filledText());
  const row = z.strictObject({
    command: z.optional(words.check(z.minLength(1))),
    extensions: z.optional(words),
    evidence: z.optional(words),
    stdin: z.optional(z.boolean()),
    templates: z.optional(z.boolean()),
  });
  return z.record(z.string(), z.union([z.literal(false), row]));
}

export const format = {
  formatters: setting<ConfiguredRows>({
    about: "Formatters to add, change or turn off, by name.",
    default: {},
    schema: rowsSchema,
    expects:
      'an object that maps each name to false, or to an object with "command", "extensions" and "evidence" ' +
      '(lists of strings) and "stdin" and "templates" (true or false)',
    // Turning a formatter off runs nothing. Any other row decides what runs.
    inProject: (rows) => Object.fromEntries(Object.entries(rows).filter(([, row]) => row === false)),
  }),
  shellcheck: flag("Tell Claude of ShellCheck's errors and warnings in an edited shell script.", true),
  timeoutSeconds: wholeNumber("How long a formatter or ShellCheck may take.", 15, 1),
};
