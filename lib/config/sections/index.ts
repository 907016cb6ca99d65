import { features } from "./features.ts";

/** Every key of `baton.json`, as section and name. */
export const SECTIONS = { features };
