import { type Plugin, Visitor } from "../../deps/rolldown.ts";

const EXAMPLE_KEYS = ["stops", "passes"];

/** Only tests read the examples in a program's record, and every shell command would pay for loading them. */
export const withoutExamples: Plugin = {
  name: "without-examples",
  transform: {
    filter: { id: /\/lib\/commands\/programs\/[^/]+\.ts$/ },
    handler(code) {
      let [kept, position] = ["", 0];
      new Visitor({
        Property({ key, start, end }) {
          if (key.type !== "Identifier" || !EXAMPLE_KEYS.includes(key.name)) return;
          kept += code.slice(position, start);
          position = code[end] === "," ? end + 1 : end;
        },
      }).visit(this.parse(code, { lang: "ts" }));
      return kept + code.slice(position);
    },
  },
};
