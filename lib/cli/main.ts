#!/bin/sh
// 2>/dev/null; script=$0; [ -L "$0" ] && script=$(readlink -f -- "$0"); lib=${script%/*}/..; . "$lib/launch.sh"
import { messageOf } from "../system/errors.ts";
import { returnToCallerDir, runtime } from "../system/runtime.ts";
import { didYouMean } from "../text/suggest.ts";
import { COMMANDS } from "./commands.ts";

const HELP_FLAGS = ["--help", "-h"];

function overview(): string {
  const rows = Object.entries(COMMANDS).map(([name, { about }]) => `  ${name.padEnd(11)}${about}`);
  return ["Usage: baton COMMAND [OPTIONS]", "", ...rows, "", "baton COMMAND --help says more."].join("\n");
}

async function main([name = "--help", ...args]: string[]): Promise<unknown> {
  if (HELP_FLAGS.includes(name) || name === "help") return console.log(overview());
  if (name === "--version") return console.log((await import("../install/copy.ts")).batonVersion());
  const command = Object.hasOwn(COMMANDS, name) ? await COMMANDS[name]?.load() : undefined;
  if (!command) throw new Error(`Unknown command "${name}".${didYouMean(name, Object.keys(COMMANDS))}`);
  return args.some((arg) => HELP_FLAGS.includes(arg)) ? console.log(command.help) : command.run(args);
}

try {
  returnToCallerDir();
  const code = await main(runtime.args);
  runtime.exit(typeof code === "number" ? code : 0);
} catch (error) {
  console.error(`baton: ${messageOf(error)}`);
  runtime.exit(1);
}
