// The copies of Baton that may serve one conversation, and which of them comes first.
import { join } from "../deps/path.ts";
import { exists, realFolder } from "../system/files.ts";
import { batonDir, COPY_PATH, claudeDir, isInside } from "../system/places.ts";

export interface Copy {
  level: "user" | "plugin" | "project";
  folder: string;
}

/** `user` and `project` are the usual places, which may be empty. */
export type Copies = Record<"own" | "user" | "project", Copy>;

/** The guard is the user's before it is the project's. The rest go first to the project's copy, which needs no trust. */
const GUARD_ORDER: Copy["level"][] = ["user", "plugin", "project"];
const USUAL_ORDER: Copy["level"][] = ["project", "user", "plugin"];

export const isPresent = (folder: string): boolean => exists(join(folder, "lib/launch.sh"));

export function copiesFor(projectDir: string): Copies {
  const projectsClaudeDir = realFolder(join(projectDir, ".claude"));
  const user: Copy = { level: "user", folder: realFolder(join(claudeDir(), COPY_PATH)) };
  const project: Copy = { level: "project", folder: realFolder(join(projectsClaudeDir, COPY_PATH)) };
  const folder = realFolder(batonDir());
  const isProjects = folder === project.folder || isInside(projectsClaudeDir, folder);
  return { own: folder === user.folder ? user : { level: isProjects ? "project" : "plugin", folder }, user, project };
}

export function outranksOwn({ level, folder }: Copy, { own, user }: Copies, isGuard: boolean): boolean {
  const order = isGuard ? GUARD_ORDER : USUAL_ORDER;
  // A plugin's guard gives way only to the user's own copy, whatever a claim says of itself.
  if (isGuard && own.level === "plugin" && folder !== user.folder) return false;
  return folder !== own.folder && order.indexOf(level) < order.indexOf(own.level);
}
