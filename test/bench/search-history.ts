import { statSync } from "node:fs";

const SYLLABLES = "ba con de fi gra hu jo ker li mon nu pe qui ro sta tu ver wi xo zy".split(" ");
const ENDINGS = ["", "", "", "s", "ed", "ing"];
const VOCABULARY = 10_000;

/** The word of that rank. As in real text, the common ones are short. */
export const wordAt = (rank) =>
  Array.from(rank.toString(20), (digit) => SYLLABLES[Number.parseInt(digit, 20)]).join("");

/**
 * Returns a function that appends turns to a transcript until it has `bytes`. Words follow Zipf's law, and the shares
 * are those of real conversations: 1% prompts and replies, 0.2% commands and paths, the rest what tools read and print.
 */
export function historyWriter() {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const pick = (items) => items[Math.floor(random() * items.length)];
  const word = () => wordAt(Math.floor(VOCABULARY ** random())) + pick(ENDINGS);
  const token = () => (random() < 0.05 ? `\`${word()}_${word()}\`` : word()) + (random() < 0.08 ? ".\n" : " ");
  const prose = (words) => Array.from({ length: words }, token).join("");
  // As the Read tool numbers them.
  const codeLine = (_, row) => `${String(row + 1).padStart(6)}→\t${word()}.${word()}("${word()}", ${word()});`;
  const sources = Array.from({ length: 50 }, () => Array.from({ length: 20 + random() * 380 }, codeLine).join("\n"));

  return (transcript, bytes) => {
    do {
      transcript.user(prose(10 + random() * 60));
      for (let step = 0; step < 4; step++) {
        const [file_path, content] = [`${transcript.cwd}/src/${word()}/${word()}.ts`, pick(sources)];
        transcript.call("Read", { file_path }, content, { file: { content } });
        transcript.assistant([{ type: "thinking", thinking: content.slice(0, 1500) }], "tool_use");
        transcript.call("Edit", { file_path, new_string: content.slice(0, 900) }, "Updated.", {
          originalFile: content,
        });
        transcript.call("Bash", { command: `npm test -- ${prose(8)}` }, content.slice(0, 2000));
        transcript.assistant([{ type: "text", text: prose(15) }], "tool_use");
      }
      transcript.reply(prose(130));
    } while (statSync(transcript.path).size < bytes);
    return transcript;
  };
}
