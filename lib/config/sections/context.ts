import { textList, wholeNumber } from "../setting.ts";

export const context = {
  env: textList("Environment variables to tell Claude at the start of a session. A secret's value is left out."),
  commands: textList("Shell commands whose output Claude gets at the start of a session.", "trusted"),
  // The handoff is part of the same answer, and the client waits 30 seconds for that.
  timeoutSeconds: wholeNumber("How long each of these commands may take.", 3, 1, 20),
};
