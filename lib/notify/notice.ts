import { basename } from "../deps/path.ts";
import { readHead } from "../git/head.ts";
import { findRepository } from "../git/repository.ts";
import { shortText } from "../secrets/short-text.ts";
import { projectDir } from "../system/standard-folders.ts";

/** Both are one clean line. The title starts with a letter, so it is never taken for an option or a number. */
export interface Notice {
  title: string;
  body: string;
}

export async function noticeOf(cwd: string, what: string, request = ""): Promise<Notice> {
  const repository = findRepository(cwd) ?? findRepository(projectDir(cwd));
  const head = repository && (await readHead(repository));
  const project = shortText(basename(repository?.project ?? projectDir(cwd)), 50);
  const branch = shortText(head?.branch ?? head?.commit?.slice(0, 7) ?? "", 50);
  return {
    title: `Claude Code: ${project}${branch && ` (${branch})`}`,
    body: [shortText(what, 160), request && `“${request}”`].filter(Boolean).join(" · "),
  };
}
