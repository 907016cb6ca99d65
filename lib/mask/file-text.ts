import { fileInfo, readText } from "../system/read-files.ts";

const LARGEST = 10_000_000;

/** Empty for what is missing, unreadable, huge or no plain file. The tool itself reports those. */
export function fileText(path: string): string {
  const info = fileInfo(path);
  try {
    return info?.isFile && info.size <= LARGEST ? (readText(path) ?? "") : "";
  } catch {
    return "";
  }
}
