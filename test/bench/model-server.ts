// Timing blocks the benchmark's own process, so the scripted model is served by another, which ends with it.
import { startModel } from "../support/model.ts";

if (import.meta.main) {
  for await (const script of console) if (script) console.log(startModel(JSON.parse(script)).url);
  process.exit(0);
}

/** The address of a model that gives these replies. */
export async function serveModel(script) {
  const server = Bun.spawn([process.execPath, import.meta.filename], { stdin: "pipe" });
  server.stdin.write(`${JSON.stringify(script)}\n`);
  await server.stdin.flush();
  return new TextDecoder().decode((await server.stdout.getReader().read()).value).trim();
}
