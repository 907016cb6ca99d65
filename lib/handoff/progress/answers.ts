// What the user answered through AskUserQuestion.
import { shortHash } from "../../text/hash.ts";
import { asObject, asObjects, asString, type JsonObject } from "../../text/json.ts";
import { oneLine } from "../../text/wording.ts";
import type { ToolResult } from "../../transcript/entry.ts";
import { keep, type OpenCall, type Progress } from "./progress.ts";
import { addAnswer } from "./requests.ts";

const optionsIn = (question: JsonObject): [label: string, meaning: string][] =>
  asObjects(question.options).map(({ label, description }) => [asString(label), asString(description)]);

/** Two questions may offer the same label. */
const optionKey = (question: unknown, label: unknown): string => shortHash(asString(question) + asString(label));

/** The questions and their options, as the user saw them. */
export function describeQuestions({ questions }: JsonObject): string {
  const lines = asObjects(questions).flatMap((each) => [
    asString(each.question),
    ...optionsIn(each).map(([label, meaning]) => `- ${label}: ${meaning}`),
  ]);
  return keep(lines.join("\n"));
}

export function optionMeanings({ questions }: JsonObject): Record<string, string> {
  const entries = asObjects(questions).flatMap((each) =>
    optionsIn(each).flatMap(([label, meaning]) =>
      meaning === label ? [] : [[optionKey(each.question, label), keep(meaning)]],
    ),
  );
  return Object.fromEntries(entries);
}

export function recordAnswers(progress: Progress, { options }: OpenCall, { details, output }: ToolResult): void {
  const structured = Object.entries(asObject(details.answers));
  const quoted = Array.from(
    output.matchAll(/"([^"]+)"="([^"]*)"/g),
    ([, question = "", answer]) => [question, answer] as const,
  );
  progress.question = undefined;
  for (const [question, answer] of structured.length > 0 ? structured : quoted) {
    const meaning = options?.[optionKey(question, answer)];
    const chosen = asString(answer) + (meaning ? ` (offered as: ${meaning})` : "");
    const notes = asString(asObject(asObject(details.annotations)[question]).notes);
    const words = [...new Set([chosen, notes])].filter(Boolean).join(". ");
    if (words) addAnswer(progress, words, { kind: "answering", to: oneLine(keep(question)) });
  }
  if (asString(details.response)) addAnswer(progress, asString(details.response), { kind: "answering" });
}
