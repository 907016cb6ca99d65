import { readSmallText } from "../system/read-files.ts";
import { type Secret, secretsOfFile } from "./file-secrets.ts";

/** Larger files are data, not settings. */
const LARGEST_FILE = 256_000;

export const secretsAt = (path: string): Secret[] => secretsOfFile(readSmallText(path, LARGEST_FILE) ?? "", path);
