export type { ChunkingContext, InputOptions, OutputChunk, OutputOptions, Plugin } from "rolldown";
export { build } from "rolldown";
export { minifySync, Visitor } from "rolldown/utils";
