export type * from "unbash";
export { forEachChild, parse } from "unbash";
