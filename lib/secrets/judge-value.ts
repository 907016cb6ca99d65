// Whether a value is a secret, by its name, its position and its looks together.

import { looksGenerated } from "./randomness.ts";
import { isLocation, isSentence, isStandIn, isVocabulary, looksChosen } from "./value-looks.ts";
import { type Certainty, namesASecret } from "./variable-names.ts";

/**
 * - `literal`: the text is data, as in quotes, after `NAME=` or as a flag's value.
 * - `code`: it may be an expression, as after `name = `.
 * - `prose`: it may be the next word of a sentence.
 */
export type Position = "literal" | "code" | "prose";

const CALL_OR_INDEX = /^[&*!@$]?[A-Za-z_][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*(?:!|\?\.)?[([<]/;
const MEMBER = /^[&*!@$]?[A-Za-z_]\w*(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$]*)+!?$/;
/** With a number only as `sha256Key` and `token2` have one. */
const IDENTIFIER = /^[&*!@:$]?[A-Za-z_]+(?:(?:64|32|256|512)[A-Za-z_]*)?[!?]?$/;

function isExpression(value: string): boolean {
  if (/.[#^~%@]/.test(value) && /\d/.test(value)) return false;
  if (/^[[({|>/\\]/.test(value)) return !looksGenerated(value) || /^.[\w.]*[([:]/.test(value);
  if (MEMBER.test(value)) return /^(?:self|this)\./.test(value) || !value.split(".").some(looksGenerated);
  const callee = CALL_OR_INDEX.exec(value)?.[0];
  if (callee && /[._:]/.test(callee)) return true;
  // A password may hold a bracket, but seldom an open one with digits after it.
  if (callee && !looksGenerated(callee)) return /[)\]>(,[{]$/.test(value) || !/\d/.test(value.slice(callee.length));
  return IDENTIFIER.test(value) && !looksGenerated(value);
}

/** Words with a number on the end are how resources are named: `tls-cert-2024`, `user_42`. */
const isNumberedName = (value: string): boolean => /^[a-z]+(?:[_.:/-][a-z]+)*[_.:/-]v?\d+$/.test(value);

/** The key of a cache or of a stored object: `deps-` or `uploads/`, and then a hash or a UUID. */
const isNamedHash = (value: string): boolean => /^(?!key-)(?![\da-f]+-)[A-Za-z]{3,}[-/:#].*[\da-f]{12}/.test(value);

export function isSecretValue(value: string, certainty: Certainty, position: Position): boolean {
  if (certainty === "pin") return /^\d{4,12}$/.test(value);
  // Text that starts with a space lies between two strings.
  if (value.length < 3 || /^,?\s/.test(value)) return false;
  // The commonest case, which spares a hook compiling the patterns below.
  if (position !== "literal" && /^[A-Za-z]{1,11}$/.test(value)) return false;
  if (isStandIn(value) || isVocabulary(value) || isLocation(value)) return false;
  if (position !== "literal" && isExpression(value)) return false;
  if (position === "code" && /^[a-z_]+\d$/i.test(value) && namesASecret(value.slice(0, -1))) return false;
  const hasSpace = /\s/.test(value);
  if (!hasSpace && looksGenerated(value))
    return certainty !== "possible" || (value.length >= 16 && !isNamedHash(value));
  if (certainty === "possible") return false;
  if (/^[\d_,.-]+$/.test(value)) return certainty === "certain" && /^\d{4,}$/.test(value);
  if (certainty === "likely") return value.length >= 8 && looksChosen(value) && !isNumberedName(value);
  if (looksChosen(value)) return !/^(?:password|pass|pwd|token|secret|key)\d$/i.test(value);
  if (position !== "literal") return /^[a-z]+(?:-[a-z]+){2,}$/i.test(value) && !/-(?:to|in|of|a|by)-/.test(value);
  return (
    /[\p{L}\d]{2}/u.test(value) && !isSentence(value) && !namesASecret(value) && !/^[A-Z]+(?:_[A-Z]+)+$/.test(value)
  );
}
