import { wasOnlyFormatted } from "../contract/formatted-files.ts";
import type { Version } from "./snapshot.ts";

/** A batch's files are formatted at its end, which can be after their command's last snapshot. */
export const isFormattedAs = (file: string, earlier: Version | undefined, later: Version | undefined): boolean =>
  earlier?.kind === "file" && later?.kind === "file" && wasOnlyFormatted(file, earlier.modifiedMs, later.modifiedMs);
