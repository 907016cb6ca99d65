import { shelf } from "../../commands/shelf.ts";
import type { Plugin } from "../../deps/rolldown.ts";

/** By way of this file's own address, since Deno may have come by a link, and reads no TypeScript below node_modules. */
const PROGRAMS = new URL("../../commands/programs/", import.meta.url);

/**
 * Replaces each `shelf(RECORDS)` by the records' names and a late import, so that a command line pays only for the
 * programs that it names. Within one bundle, Rolldown turns a `require` into a plain call.
 */
export const lateShelves: Plugin = {
  name: "late-shelves",
  transform: {
    filter: { id: /\/lib\/commands\/programs\/[^/]+\.ts$/, code: "shelf(" },
    async handler(source) {
      let code = source;
      for (const [line, name = "", file = ""] of source.matchAll(/^import \{ (\w+) \} from "(.+)";/gm)) {
        if (!code.includes(`shelf(${name})`)) continue;
        const { names } = shelf((await import(new URL(file, PROGRAMS).href))[name]);
        const late = `{ names: ${JSON.stringify(names)}, records: () => require("${file}").${name} }`;
        code = code.replace(line, "").replace(`shelf(${name})`, () => late);
      }
      return code;
    },
  },
};
