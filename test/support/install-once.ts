import { join } from "node:path";
import { Machine } from "./machine.ts";

/** One installed copy, and its cache, for all the tests that do not test installing. */
export default async function setup(project) {
  const machine = new Machine({ git: false });
  await machine.install();
  machine.env.XDG_CACHE_HOME = join(machine.root, "cache");
  project.provide("installed", { copy: machine.copy, cache: machine.env.XDG_CACHE_HOME });
  project.provide("kills", Number(process.env.BATON_KILLS ?? 15));
  project.provide("transcriptMb", Number(process.env.BATON_TRANSCRIPT_MB ?? 20));
  return () => machine.remove();
}
