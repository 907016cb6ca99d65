// What a sed script does to the lines and to the files.
import type { Call } from "../call.ts";
import type { Filter } from "../effects.ts";
import { filtered } from "../filters.ts";
import { isUnknown, reworked, UNKNOWN } from "../marks.ts";
import { Options } from "../options.ts";

/** A script that only prints, deletes or substitutes, and so writes no file and runs nothing. */
const PLAIN_SED_STEP =
  /^(?:(?:\d+|\$|\/[^/]*\/)(?:,\+?(?:\d+|\$|\/[^/]*\/))?)?(?:!?[pdq]|s([/|#,])(?:(?!\1)[^\\]|\\.)*\1(?:(?!\1)[^\\]|\\.)*\1[gIip\d]*)$/;
// As `s/=.*//`, which leaves the names and no value.
export const HIDES_VALUES = /^s(.)(?:\^?\\?\(\[\^=\]\S{1,2}?\\?\))?=\.[*+]\$?\1(?:\\1)?[^&\\]*\1g?p?$/;

/** What one step does to the lines, where it plainly selects, drops or replaces some. */
function filterOfSed(step: string, syntax: Filter["syntax"], isQuiet: boolean): Filter[] {
  const [pattern = "", ...rest] = step.replace(/^s/, "").slice(1).split(step.replace(/^s/, "").charAt(0));
  const patterns = [pattern];
  if (!PLAIN_SED_STEP.test(step) || !/^s?\W/.test(step) || step.startsWith("$") || pattern.endsWith("\\")) return [];
  if (isQuiet) return rest.length <= 2 && /^g?p$/.test(rest.at(-1) ?? "") ? [{ patterns, syntax }] : [];
  if (step.startsWith("s"))
    return [
      {
        patterns,
        syntax,
        replacement: rest[0] ?? "",
        replacesAll: rest[1]?.includes("g"),
        ignoresCase: /i/i.test(rest[1] ?? ""),
      },
    ];
  return rest.join() === "d" ? [{ patterns, syntax, inverts: true }] : [];
}

export function sed(call: Call): string {
  // BSD sed takes the backup suffix as a word of its own.
  const args = call.args
    .filter((arg, at) => arg !== "" || !/^-\w*[iI]$/.test(call.args[at - 1] ?? ""))
    .map((arg) => arg.replace(/^(-[nErsz]*i).+/, "$1"));
  const options = new Options(args, "-e --expression -f --file -l");
  const hasScriptOption = options.has("-e --expression -f --file");
  const files = options.operands.slice(hasScriptOption ? 0 : 1);
  const scripts = hasScriptOption ? options.values("-e --expression") : options.operands.slice(0, 1);
  const steps = scripts.flatMap((script) => script.slice(0, 2000).split(/[;\n]/)).map((step) => step.trim());
  const isPlain = !options.has("-f --file") && scripts.every((script) => script.length < 2000 && !isUnknown(script));
  if (!isPlain || !steps.every((step) => PLAIN_SED_STEP.test(step))) call.mayWrite();

  const syntax: Filter["syntax"] = options.has("-E -r") ? "extended" : "basic";
  const [, letter, operand = ""] = /^[\d$]*([erw]) (.+)/.exec(scripts.at(-1) ?? "") ?? [];
  if (letter === "w") call.file("overwrite", operand);
  const added = letter === "e" ? call.script(operand) : letter === "r" ? call.read(operand) : "";
  if (options.has("-i -I --in-place")) {
    const [, dropped] = (steps.length === 1 && /^\/((?:[^/\\]|\\.)+)\/d$/.exec(steps[0] ?? "")) || [];
    const keeps = dropped ? { patterns: [dropped], syntax, inverts: true } : undefined;
    call.file(/^(?:1,\$)?d$/.test(scripts.at(-1) ?? "") ? "truncate" : "edit", files, { isAuthored: true, keeps });
    return "";
  }
  const input = call.readInput(files);
  if (steps.some((step) => HIDES_VALUES.test(step))) return UNKNOWN;
  const filters =
    options.has("-n") && steps.length > 1 ? [] : steps.flatMap((step) => filterOfSed(step, syntax, options.has("-n")));
  return reworked(filters.reduce((text, filter) => filtered(call, text, filter), input) + added);
}
