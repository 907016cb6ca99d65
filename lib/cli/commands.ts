import type { CommandTable } from "./command.ts";

/** Each command is loaded only when it is run. */
export const COMMANDS: CommandTable = {
  list: { about: "List handoffs", load: () => import("./list.ts") },
  search: { about: "Find a past conversation", load: () => import("./search.ts") },
  show: { about: "Print a handoff", load: () => import("./show.ts") },
  edit: { about: "Change a handoff in your editor", load: () => import("./edit.ts") },
  drop: { about: "Delete a handoff", load: () => import("./drop.ts") },
  export: { about: "Print a whole conversation as Markdown", load: () => import("./export.ts") },
  pin: { about: "Keep a fact for every context, or list the pins", load: () => import("./pin.ts") },
  unpin: { about: "Remove a pin", load: () => import("./unpin.ts") },
  undo: { about: "Bring back what a command destroyed", load: () => import("./undo.ts") },
  autopilot: { load: () => import("./autopilot.ts") },
  mask: { about: "List the files whose secrets are masked", load: () => import("./mask.ts") },
  explain: { about: "Show what the guard makes of a command", load: () => import("./explain.ts") },
  log: { about: "Print the guard's objections and the hooks' errors", load: () => import("./log.ts") },
  install: { about: "Copy the hooks and register them", load: () => import("./install.ts") },
  uninstall: { about: "Remove the hooks and their settings", load: () => import("./uninstall.ts") },
  bundle: { about: "Write a drop-in folder that is also a plugin", load: () => import("./bundle.ts") },
  doctor: { about: "Find what keeps hooks from running", load: () => import("./doctor.ts") },
  config: { about: "Print or change the settings", load: () => import("./config.ts") },
  trust: { about: "Allow a project's config to run its commands", load: () => import("./trust.ts") },
  completions: { about: "Print completions for Bash, zsh or fish", load: () => import("./completions.ts") },
  notify: { about: "Try the notification channel", load: () => import("./notify.ts") },
  relay: { load: () => import("./relay.ts") },
  courier: { load: () => import("./courier.ts") },
  shellcheck: { load: () => import("./shellcheck.ts") },
};
