import * as z from "../../deps/zod.ts";
import { setting, textList, wholeNumber } from "../setting.ts";

export const gate = {
  command: setting<string>({
    about: "The shell command that runs the tests. Empty for none.",
    default: "",
    schema: z.string,
    expects: "a shell command in one string",
    inProject: "trusted",
  }),
  ignore: textList("Paths whose changes start no test run, in the syntax of .gitignore."),
  // The client ends the Stop hook shortly after the largest value.
  timeoutSeconds: wholeNumber("How long the tests may take.", 300, 1, 1800),
};
