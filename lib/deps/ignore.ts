export { default as ignore } from "ignore";
