import { features } from "./features.ts";
import { handoff } from "./handoff.ts";

/** Every key of `baton.json`, as section and name. */
export const SECTIONS = { features, handoff };
