// Becomes the copy's lib/start.cjs, which runs a script from the code cache on Bun and Node. Deno needs no help.
// Usage: start.cjs CACHE SCRIPT ARGUMENTS…
import { startOnBun } from "./bun.ts";
import { startOnNode } from "./node.ts";

// Every script ends by an exit of its own. One that just stops has not done its work.
process.exitCode = 1;
const [cache = "", script = ""] = process.argv.splice(2, 2);
if (typeof Bun === "undefined") startOnNode(script, `${cache}/node`);
else startOnBun(script, `${cache}/bun`);
