import { inject, onTestFinished } from "vitest";
import { Machine } from "./machine.ts";

/** A machine for this test alone. It runs the shared installed copy until `install` is called. */
export function freshMachine(options = {}) {
  const machine = new Machine({ ...inject("installed"), ...options });
  onTestFinished(() => machine.remove());
  return machine;
}

/** Polls until `look` gives something. `what` names it, or describes the state, for the failure. */
export async function eventually(what, look, timeoutMs = 60_000) {
  for (const end = Date.now() + timeoutMs; Date.now() < end; await Bun.sleep(25)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`timed out waiting for ${typeof what === "function" ? what() : what}`);
}
