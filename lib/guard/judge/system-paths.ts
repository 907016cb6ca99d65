import { isInside } from "../../system/standard-folders.ts";
import { startsWithOneOf } from "../../text/path-lists.ts";
import type { Surroundings } from "./surroundings.ts";

/** Where the system, its services and other users keep their files. */
const isSystemFolder = startsWithOneOf(`
  /etc /boot /bin /sbin /lib /lib32 /lib64 /usr /var /opt /srv /root /home /proc/sysrq-trigger
  /Users /System /Library /private/etc /private/var`);
export const isSystemPath = (path: string): boolean => isSystemFolder(path) && !isInside("/usr/local", path);
export const isSystem = (path: string, around: Surroundings): boolean =>
  !isInside(around.home(), path) && isSystemPath(path);
