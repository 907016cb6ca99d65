// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is being removed
const TERMINAL_CONTROLS = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[\0-\x08\x0b-\x1f\x7f-\x9f]/g;

/** Text with `\n` line ends and nothing that a terminal would act on. */
export function plainText(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(TERMINAL_CONTROLS, "").toWellFormed();
}
