import { join } from "node:path";
import { Machine } from "./machine.ts";

/** Installed copies, their cache and a repository, for all the tests that do not test installing. */
export default async function setup(project) {
  const [plain, piloted] = [new Machine(), new Machine({ git: false })];
  const cache = join(plain.root, "cache");
  await plain.install();
  await piloted.installFrom(plain.copy, "user", ["--autopilot"]);
  for (const machine of [plain, piloted]) machine.env.XDG_CACHE_HOME = cache;
  await plain.compile();
  project.provide("installed", { copy: plain.copy, cache });
  project.provide("shared", {
    autopilotCopy: piloted.copy,
    data: join(plain.home, ".local/share/baton"),
    gitFolder: join(plain.project, ".git"),
  });
  project.provide("kills", Number(process.env.BATON_KILLS ?? 15));
  project.provide("transcriptMb", Number(process.env.BATON_TRANSCRIPT_MB ?? 20));
  return () => {
    for (const machine of [plain, piloted]) machine.remove();
  };
}
