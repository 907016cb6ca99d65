// A guess from a line's first words, long before the parser has loaded. A wrong guess costs only a little time.
const PROGRAMS =
  " npm npx pnpm yarn bun bunx deno node tsc python python3 pytest uv poetry ruff go cargo make just mise" +
  " mvn gradle dotnet bundle rake swift mix sh bash rm mv cp chmod ";
const GIT_COMMANDS = " add commit checkout switch restore reset merge rebase pull push ";

/** Whether the line starts with a program that nearly always needs a snapshot. */
export function surelyWrites(command: string): boolean {
  const words = command.split(" ", 5);
  const [program = "", verb = ""] = words[0] === "cd" ? words.slice(3) : words;
  if (program === "git") return GIT_COMMANDS.includes(` ${verb} `);
  const isProgram = program.startsWith("./") || (program !== "" && PROGRAMS.includes(` ${program} `));
  return isProgram && !["--version", "-v", "version", "list", "ls", "doc", "env", "help"].includes(verb);
}
