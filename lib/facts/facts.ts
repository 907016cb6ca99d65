import type { Config } from "../config/load.ts";
import type { HookEvent } from "../contract/events.ts";
import { findRepository } from "../git/repository.ts";
import { missingDependencies } from "./dependencies.ts";
import { operationUnderWay } from "./operation.ts";
import { projectFolders } from "./project-files.ts";
import { runtimeMismatches } from "./runtime-versions.ts";

/** What Claude cannot see for itself, redacted, in at most 2,500 characters. Empty when all is as it would expect. */
export async function sessionFacts(event: HookEvent<"SessionStart">, { context }: Config): Promise<string> {
  const { cwd } = event;
  const repository = findRepository(cwd);
  const folders = await projectFolders(cwd, repository);
  // Started first, so that they run while the rest is looked up.
  const commands = context.commands.length > 0 ? await import("./commands.ts") : undefined;
  const [reports = [], runtimes] = await Promise.all([
    commands?.runCommands(context, cwd),
    runtimeMismatches(folders, event),
  ]);
  const statements = [
    ...(repository ? await operationUnderWay(repository) : []),
    ...runtimes,
    ...missingDependencies(folders),
    ...(context.env.length > 0 ? (await import("./variables.ts")).describeVariables(context.env) : []),
  ];
  return statements.length + reports.length > 0 ? (await import("./fit.ts")).fitFacts(statements, reports) : "";
}
