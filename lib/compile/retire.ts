import { utimesSync } from "node:fs";
import { join } from "../deps/path.ts";
import { batonDir } from "../system/places.ts";
import { runtime } from "../system/runtime.ts";
import { allowRetry } from "./attempts.ts";

/** For machine code whose sources have changed. It can load no source itself, so Bun takes its place. */
export function retire(program: string, hook: string): void {
  allowRetry(program);
  try {
    // With a time other than Bun's, the launcher passes it over.
    utimesSync(program, new Date(), new Date());
  } catch {
    // A read-only cache costs only speed.
  }
  const argv = [process.execPath, "--no-env-file", "--no-install", join(batonDir(), "hooks", hook)];
  process.execve?.(process.execPath, argv, process.env);
  runtime.exit(1);
}
