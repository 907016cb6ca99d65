// What a text is about, by its less common words.

function stem(word: string): string {
  return word.length > 3 ? word.replace(/(?:ies|ied|y)$/, "i").replace(/(?<=...)(?:ing|ed|er|es|e|s)$/, "") : word;
}

/** Words that any task could be described with. */
const COMMON =
  "the and for with that this these those from into are was were has have had not but can could should would will " +
  "you your our its please let now then also too all any some one more new old there here what why how where which " +
  "when does did done just only need want like about out use add fix write create make implement update change " +
  "remove work look help start check run test doc documentation readme changelog code file function error failing " +
  "fail failure lint build commit push review issue problem bug case thing src lib index main other sure get see " +
  "type typecheck compile warning import broken break regression missing step phase part item next last again wrong";

let commonStems: Set<string> | undefined;

export function isCommon(word: string): boolean {
  commonStems ??= new Set(COMMON.split(" ").map(stem));
  return commonStems.has(stem(word));
}

/** The stems of the words that say what a text is about. */
export function topicsOf(text: string): Set<string> {
  const split = text.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return new Set([...new Set(split.match(/\p{L}{3,}/gu))].filter((word) => !isCommon(word)).map(stem));
}
