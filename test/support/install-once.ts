import { join } from "node:path";
import { Machine } from "./machine.ts";

/** One installed copy, and one runtime cache, for all the tests that do not test installing. */
export default async function setup(project) {
  const machine = new Machine({ git: false });
  await machine.install();
  project.provide("installed", { copy: machine.copy, cache: join(machine.root, "cache") });
  project.provide("kills", Number(process.env.BATON_KILLS ?? 15));
  return () => machine.remove();
}
