import * as z from "../deps/zod.ts";
import { filledText, integerFrom } from "../text/shapes.ts";

export interface Setting<T> {
  about: string;
  default: T;
  /** A function, so that only the keys that a file sets cost anything. */
  schema: () => z.Schema<T>;
  /** Completes the sentence "… must be". */
  expects: string;
  /**
   * What a project's file may do with this key. Unset: anything. "never": nothing. "trusted": nothing before
   * `baton trust`. A function gives the part of the value that applies before then, if any.
   */
  inProject?: "never" | "trusted" | ((value: T, current: T) => T | undefined);
}

export const setting = <T>(definition: Setting<T>): Setting<T> => definition;

export function flag(about: string, on: boolean, inProject?: Setting<boolean>["inProject"]): Setting<boolean> {
  return { about, default: on, schema: z.boolean, expects: "true or false", inProject };
}

export function wholeNumber(about: string, value: number, least: number, most?: number): Setting<number> {
  const schema = () => integerFrom(least, most);
  const range = most === undefined ? `at least ${least}` : `from ${least} to ${most}`;
  return { about, default: value, schema, expects: `a whole number, ${range}` };
}

export function textList(about: string, inProject?: Setting<string[]>["inProject"]): Setting<string[]> {
  const schema = () => z.array(filledText());
  return { about, default: [], schema, expects: "a list of strings", inProject };
}
