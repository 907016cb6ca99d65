#!/bin/sh
// 2>/dev/null || set +eu; baton_script=$0; [ -L "$0" ] && baton_script=$(readlink -f -- "$0"); baton_lib=${baton_script%/*}/..; command . "$baton_lib/launch.sh"; exit 1
import { messageOf } from "../system/errors.ts";
import { returnToCallerDir, runtime } from "../system/runtime.ts";
import { didYouMean } from "../text/suggest.ts";
import { COMMANDS } from "./commands.ts";
import { printProblem } from "./output.ts";
import { publicCommands } from "./public-commands.ts";

const HELP_FLAGS = ["--help", "-h"];
const VERSION_FLAGS = ["--version", "-v", "-V"];
/** How Bun and Deno say that a checkout has no node_modules. */
const MISSING_PACKAGE = /Cannot find package|not a dependency|Could not (?:find|resolve) .*node_modules/s;

function overview(): string {
  const rows = publicCommands(COMMANDS).map(({ name, about }) => `  ${name.padEnd(13)}${about}`);
  const more = "baton COMMAND --help says more, and baton --version prints the version.";
  return ["Usage: baton COMMAND [OPTIONS]", "", ...rows, "", more].join("\n");
}

async function main([name = "--help", ...args]: string[]): Promise<unknown> {
  if (name === "help" && args[0]) return main([args[0], "--help"]);
  if (HELP_FLAGS.includes(name) || name === "help") return console.log(overview());
  if (VERSION_FLAGS.includes(name)) return console.log((await import("../install/manifest.ts")).batonVersion());
  const command = Object.hasOwn(COMMANDS, name) ? await COMMANDS[name]?.load() : undefined;
  if (!command) {
    const known = publicCommands(COMMANDS).map((each) => each.name);
    throw new Error(`Unknown command "${name}".${didYouMean(name, known) || " See baton --help."}`);
  }
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  return options.some((arg) => HELP_FLAGS.includes(arg)) ? console.log(command.help) : command.run(args, COMMANDS);
}

function explain(error: unknown): string {
  if (!MISSING_PACKAGE.test(messageOf(error))) return messageOf(error);
  const ways = "`npm ci --omit=dev`, `bun install --production` or `deno install --prod`";
  return `Baton's packages are not installed. In ${import.meta.dirname.replace(/\/lib\/cli$/, "")}, run ${ways}.`;
}

async function start(): Promise<void> {
  try {
    returnToCallerDir();
    const code = await main(runtime.args);
    await runtime.settle();
    runtime.exit(typeof code === "number" ? code : 0);
  } catch (error) {
    printProblem(explain(error));
    runtime.exit(1);
  }
}

start();
