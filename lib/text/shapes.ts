// The schemas that payloads, config and settings have in common.
import * as z from "../deps/zod.ts";
import { isObject } from "./json.ts";

export const anyObject = () => z.custom<Record<string, unknown>>(isObject);

export const filledText = () => z.string().check(z.minLength(1));

export const textLike = (pattern: RegExp) => z.string().check(z.regex(pattern));

export const integerFrom = (least: number, most = Number.MAX_SAFE_INTEGER) => z.int().check(z.gte(least), z.lte(most));
