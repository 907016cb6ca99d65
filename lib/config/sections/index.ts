import { autopilot } from "./autopilot.ts";
import { context } from "./context.ts";
import { features } from "./features.ts";
import { format } from "./format.ts";
import { gate } from "./gate.ts";
import { guard } from "./guard.ts";
import { handoff } from "./handoff.ts";
import { notify } from "./notify.ts";
import { undo } from "./undo.ts";

/** Every key of `baton.json`, as section and name. */
export const SECTIONS = { features, handoff, autopilot, guard, undo, format, gate, notify, context };
