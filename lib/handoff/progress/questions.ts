// "Yes please" and "2" mean nothing without what they answer.
import { oneLine } from "../../text/wording.ts";
import { isGoAhead } from "../task/wording.ts";

const SHORT_ANSWER = 120;
/** A question further than this from a reply's end has been answered by the reply itself. */
const CLOSING_LENGTH = 1200;
const ASSENTS = /^(?:yes|yeah|yep|yup|sure|no|nope|ok|okay)\b/i;
/** "2", "B)", "1+3", "yes, do 1", "option 2". */
const CHOICE = /(?<![\w.#/-])(?:\d|[A-H](?=[).,:]|$)|(?<=^|option )[a-h](?=[).]|$))(?![\w/-]|\.\w)/g;
const OPTION = /^[\s#*-]*(?:option )?(\d|[a-h])[).:]/i;

const plain = (markdown: string): string => oneLine(markdown.replace(/\*\*|^#+ /g, ""));

/** The lines of a list in `reply` that `answer` picks by number or letter. */
function chosenOptions(reply: string, answer: string): string[] {
  const lines = reply.split("\n");
  const picks = new Set(
    answer
      .slice(0, 30)
      .match(CHOICE)
      ?.map((pick) => pick.toLowerCase()),
  );
  return [...picks].flatMap((pick) => lines.findLast((line) => OPTION.exec(line)?.[1]?.toLowerCase() === pick) ?? []);
}

/** The part of Claude's reply that these words answer, or "" if they stand alone. */
export function questionAnswered(reply: string, answer: string): string {
  const isAssent = ASSENTS.test(answer);
  if (answer.length > SHORT_ANSWER && !isAssent) return "";
  const closing = reply.slice(-CLOSING_LENGTH).split(/\n+/);
  const isBare = isGoAhead(answer) && (isAssent || /^(?:do it|go ahead|go for it|please do)/i.test(answer));
  const options = answer.length < 40 || reply.includes("?") ? chosenOptions(reply, answer) : [];
  const leans = isAssent || isBare || options.length > 0;
  const line = leans
    ? closing.findLast((each) => each.includes("?"))
    : closing.slice(-1).find((each) => each.endsWith("?"));
  const question = line
    ?.split(/(?<=[.!?]) /)
    .filter((sentence) => sentence.includes("?"))
    .join(" ");
  // An offer need not be a question: "I can add a test too."
  const offer = isBare && !line && reply.length > 20 ? closing.at(-1) : "";
  return [...options, question || offer].flatMap((part) => (part ? [plain(part)] : [])).join(" / ");
}
