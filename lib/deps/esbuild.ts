export { build, stop } from "esbuild";
