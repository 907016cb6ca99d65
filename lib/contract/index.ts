// The public interface for hooks of your own: see docs/own-hooks.md.
export { type Answer, combine } from "./answers.ts";
export type { EventName, HookEvent } from "./events.ts";
export { runHook } from "./run.ts";
