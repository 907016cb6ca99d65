import { statSync } from "node:fs";

const WORDS =
  "the parser reads each record and returns an error when a token is missing from config → so we retry".split(" ");

/**
 * Appends turns until the transcript has `bytes`, in the proportions of real ones: reads and edits, whose results
 * repeat the file, are most of it; then commands, some failing; then bookkeeping. The same on every run.
 */
export function growConversation(transcript, bytes) {
  let seed = bytes;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const prose = (words) => Array.from({ length: words }, () => WORDS[below(WORDS.length)]).join(" ");
  const sources = Array.from({ length: 30 }, () =>
    Array.from({ length: 10 + below(300) }, () => `  call("${prose(6)}");`).join("\n"),
  );
  const steps = [
    (file, content) => transcript.call("Read", { file_path: file }, content, { file: { content } }),
    (file, content) => transcript.edit(file, { originalFile: content, oldString: prose(40), newString: prose(50) }),
    (file) => {
      const commands = [
        `npm test -- part${below(9)}`,
        `cd src && CI=1 npx vitest run ${file} 2>&1 | tail -20`,
        `sed -i 's/${prose(1)}/${prose(1)}/' ${file} && git add ${file}`,
        `grep -rn "${prose(2)}" src | head`,
      ];
      transcript.call("Bash", { command: commands[below(commands.length)] }, prose(150), { stdout: prose(150) });
    },
    (_, content) =>
      below(4)
        ? transcript.call("Grep", { pattern: prose(2) }, prose(80))
        : transcript.fail(`npm test -- part${below(9)}`, content),
    () =>
      transcript.assistant(
        [
          { type: "thinking", thinking: prose(200) },
          { type: "text", text: prose(30) },
        ],
        "tool_use",
      ),
    () => transcript.raw({ type: "api-request-blob", message: { role: "user", content: prose(400) } }),
  ];
  do {
    transcript.user(prose(5 + below(80)));
    for (let left = 5 + below(20); left > 0; left--)
      steps[below(steps.length)](`src/part${below(60)}.ts`, sources[below(sources.length)]);
    transcript.todos({ [prose(8)]: "completed", [prose(8)]: "pending" }).reply(prose(120));
  } while (statSync(transcript.path).size < bytes);
  return transcript;
}
