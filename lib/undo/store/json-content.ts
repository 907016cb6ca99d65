import { runtime } from "../../system/runtime.ts";
import { storePath } from "./layout.ts";

/** What `ContentWriter.addJson` stored. */
export const readJson = <T>(chunks: string[]): T =>
  JSON.parse(chunks.map((name) => runtime.readText(storePath("content", name))).join(""));
