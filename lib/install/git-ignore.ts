import { join, relative } from "../deps/path.ts";
import { git } from "../git/run.ts";
import { exists } from "../system/read-files.ts";
import { copyDir, type Scope, settingsPath } from "./scope.ts";
import { recordedSkills } from "./skills.ts";

/** A sentence, if a commit would leave out the copy, a skill or the settings. */
export async function whyNotCommitted(scope: Scope, project: string): Promise<string | undefined> {
  const skills = Object.keys(recordedSkills(scope)).map((path) => join(scope.claudeDir, path));
  const paths = [join(copyDir(scope), "lib/launch.sh"), settingsPath(scope), ...skills.filter(exists)].map((path) =>
    relative(project, path),
  );
  // With --verbose, git also lists a path that a "!" rule takes back in.
  const lines = (await git(project, ["check-ignore", "--verbose", "--", ...paths])) ?? "";
  const [, file, line, rule, path] = /^(.*?):(\d+):([^!].*)\t(.*)$/m.exec(lines) ?? [];
  if (!path) return undefined;
  const what = path.endsWith("launch.sh") ? "the copy" : path;
  return `Git ignores ${what}, because of "${rule}" in ${file} line ${line}. Until that changes, teammates do not get all of Baton.`;
}
