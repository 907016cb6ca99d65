export type { Node, ParseError } from "jsonc-parser";
export { applyEdits, findNodeAtLocation, getNodeValue, modify, parseTree, printParseErrorCode } from "jsonc-parser";
