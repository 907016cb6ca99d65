const CODE = /```.*?(?:```|$)|`[^`\n]*`/gs;
/** A mark inside a word is part of an address or an operator. */
const QUESTION_MARK = /\?(?![\w.=?])|[？؟]/;
const INVITATION =
  /\b(?:let me know|tell me|say the word|your call|up to you|if you(?:['’]d)? (?:want|like|prefer)|please (?:confirm|choose|pick|provide|advise|review|send|share|paste)|(?:need|for|await(?:ing)?) your (?:answer|approval|confirmation|decision|go-ahead|input))\b/i;

/** Errs towards yes, which only puts the handoff off until the next turn. */
export function asksSomething(reply: string): boolean {
  const prose = reply.replace(CODE, "code");
  return QUESTION_MARK.test(prose) || INVITATION.test(prose);
}
