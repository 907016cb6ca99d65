// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is being removed
const TERMINAL_CONTROLS = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[\0-\x08\x0b-\x1f\x7f-\x9f]/g;

/** Text with `\n` line ends and nothing that a terminal would act on. */
export function plainText(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(TERMINAL_CONTROLS, "").toWellFormed();
}

/** With every unseen character written as its code, so that it can neither break a line nor steer a terminal. */
export const spelledOut = (text: string): string =>
  text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);

/** The client wraps a hook's context in this tag, which stored text must neither close nor open. */
export const defuse = (text: string): string => text.replace(/<(\/?system-reminder)>/gi, "‹$1›");
