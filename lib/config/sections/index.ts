import { features } from "./features.ts";
import { format } from "./format.ts";
import { handoff } from "./handoff.ts";

/** Every key of `baton.json`, as section and name. */
export const SECTIONS = { features, handoff, format };
