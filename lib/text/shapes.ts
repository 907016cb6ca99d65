// The schemas that payloads, config and settings have in common.
import * as v from "../deps/valibot.ts";
import { isObject } from "./json.ts";

const UNCHECKED_KEYS = ["__proto__", "prototype", "constructor"];
const isPlain = (value: unknown): boolean =>
  isObject(value) && !UNCHECKED_KEYS.some((key) => Object.hasOwn(value, key));

/** Valibot alone takes a list for an object, and passes over some keys. */
export const objectOnly = <T>(schema: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T> =>
  v.pipe(v.custom<unknown>(isPlain), schema);

export const anyObject = () => v.custom<Record<string, unknown>>(isObject);

export const filledText = () => v.pipe(v.string(), v.nonEmpty());

export const textLike = (pattern: RegExp) => v.pipe(v.string(), v.regex(pattern));

export const integerFrom = (least: number, most = Number.MAX_SAFE_INTEGER) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
