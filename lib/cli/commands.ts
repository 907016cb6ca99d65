import type { Command } from "./command.ts";

/** Each command is loaded only when it is run. */
export const COMMANDS: Record<string, { about: string; load(): Promise<Command> }> = {
  install: { about: "Copy the hooks and register them", load: () => import("./install.ts") },
};
