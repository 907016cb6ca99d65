// The passages of a conversation that lib/transcript/export.ts wrote as Markdown.
import { dirname } from "../deps/path.ts";
import { runtime } from "../system/runtime.ts";
import { readLines } from "../transcript/lines.ts";
import { type Kind, type Passage, passageOf } from "./passage.ts";
import { nothingRead, type Reading } from "./read-transcript.ts";

const SPEAKERS: Record<string, Kind> = { User: "user", Claude: "claude", "Accepted plan": "pasted" };
const HEADING = /^## (User|Claude|Accepted plan)(?:, (.+) UTC)?$/;
const CALL = /^<details><summary>([^:]+): (.*)<\/summary>$/;

const unescapeHtml = (text: string): string =>
  text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

/** For an archive that does not name its folder: most of the paths in a conversation lie in its project. */
function likelyFolder(passages: Passage[]): string | undefined {
  const paths = passages.flatMap(([kind, text]) => (kind === "file" && text.startsWith("/") ? [text] : [])).sort();
  return paths.length > 0 ? dirname(paths[paths.length >> 1] ?? "") : undefined;
}

export function readArchive(path: string): Reading {
  const decoder = new TextDecoder();
  const passages = new Map<string, Passage>();
  let [speaker, fence, isInCall]: [Kind, string, boolean] = ["claude", "", false];
  let block: string[] = [];
  const reading = nothingRead();
  const add = (kind: Kind, text: string) => text && passages.set(text, passageOf(kind, text));
  const endBlock = () => {
    add(speaker, block.join("\n"));
    block = [];
  };

  function readOutsideFence(line: string): void {
    if (line.startsWith(">")) return void block.push(line.replace(/^> ?/, ""));
    endBlock();
    fence = /^`{3,}/.exec(line)?.[0] ?? "";
    const [, who = "", time] = HEADING.exec(line) ?? [];
    speaker = SPEAKERS[who] ?? speaker;
    reading.folder ??= /^Folder: `(.+)`$/.exec(line)?.[1];
    if (time) reading.activeAt = `${time.replace(" ", "T")}Z`;
    const [, tool, subject = ""] = CALL.exec(line) ?? [];
    if (tool) add(tool === "Bash" ? "command" : "file", unescapeHtml(subject));
    isInCall = line.startsWith("<details>") || (isInCall && line !== "</details>");
  }

  readLines(path, 0, runtime.stat(path)?.size ?? 0, (bytes) => {
    const line = decoder.decode(bytes).trimEnd();
    if (!fence) readOutsideFence(line);
    else if (line === fence) fence = "";
    else if (!isInCall) block.push(line);
  });
  endBlock();
  const all = [...passages.values()];
  return { ...reading, passages: all, folder: reading.folder ?? likelyFolder(all) };
}
