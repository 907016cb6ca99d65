import type { Call } from "../call.ts";
import type { Pathspec } from "../effects.ts";
import { DEEP, isUnknown, STAR, wildcards } from "../marks.ts";

const EVERYWHERE = [`/${DEEP}`];

const EXCLUDES = /^:(?:[!^]|\(exclude\))/;

/** In a pathspec, `*` crosses folders. One with other magic than "top" is taken to match everything. */
function pathsOf(call: Call, pathspecs: string[]): string[] {
  const included = pathspecs.filter((spec) => !EXCLUDES.test(spec));
  if (included.length < pathspecs.length && included.length === 0) return [call.cwd];
  return included.flatMap((typed) => {
    const spec = typed.replace(/^:(?:\/|\(top\))(?=\w)/, "/**/");
    if (spec.startsWith(":") || isUnknown(spec)) return EVERYWHERE;
    return call.resolve(wildcards(spec, DEEP).replaceAll(STAR, DEEP)).replace(/\/$/, "");
  });
}

/** Without any pathspec, the whole work tree. */
export function pathspecOf(call: Call, pathspecs: string[]): Pathspec {
  const excluded = pathspecs.filter((spec) => EXCLUDES.test(spec) && !isUnknown(spec));
  const except = excluded.map((spec) =>
    call.resolve(wildcards(spec.replace(EXCLUDES, ""), DEEP).replaceAll(STAR, DEEP)).replace(/\/$/, ""),
  );
  return { paths: pathspecs.length > 0 ? pathsOf(call, pathspecs) : EVERYWHERE, except };
}
