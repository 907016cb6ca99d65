// The further folders that the user has given Claude to work in. No payload names them.

import { realPath } from "../../commands/disk.ts";
import { clientSettings } from "../../contract/client-settings.ts";
import { resolve } from "../../deps/path.ts";
import { unlessUnreadable } from "../../system/errors.ts";
import { homeDir, isInside } from "../../system/standard-folders.ts";
import { asObject } from "../../text/json.ts";
import { recordedFolders } from "../../transcript/added-folders.ts";

/** A repository can ship either of its settings files, so they count only once the client has recorded them. */
export function addedFolders(project: string, transcript: string): string[] {
  return [
    () => asObject(clientSettings(project, "user").permissions).additionalDirectories,
    () => recordedFolders(transcript),
  ]
    .flatMap((read) => unlessUnreadable(read))
    .filter((folder) => typeof folder === "string")
    .map((folder) => realPath(resolve(project, folder.replace(/^~(?=\/|$)/, homeDir))))
    .filter((folder) => !isInside(folder, realPath(homeDir())));
}
