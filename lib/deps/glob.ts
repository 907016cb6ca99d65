export { matchesGlob } from "node:path";
