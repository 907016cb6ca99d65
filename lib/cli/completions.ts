import { quoted } from "../text/shell-word.ts";
import { type CommandTable, parse } from "./command.ts";
import { print } from "./output.ts";
import { publicCommands } from "./public-commands.ts";

export const help = `Usage: baton completions bash | zsh | fish

Prints a script that completes Baton's commands, options and config keys. Load it in your shell's start-up file:

  Bash  eval "$(baton completions bash)"
  zsh   eval "$(baton completions zsh)"     after compinit
  fish  baton completions fish | source`;

interface Completion {
  name: string;
  about: string;
  options: string[];
  /** What its arguments can be. With none, they are files. */
  words: string[];
}

/** The options in the usage lines, and those that open a row of the help. */
function optionsIn(text: string): string[] {
  const [usage = ""] = text.split("\n\n");
  const rows = text.match(/^ +(?:-\w, )?--.*$/gm) ?? [];
  return [...new Set([usage, ...rows, "--help"].join("\n").match(/(?<![\w-])--[a-z][a-z-]*/g))];
}

const bash = (commands: Completion[]): string => `_baton() {
  local current=\${COMP_WORDS[COMP_CWORD]} options='--help --version' words=''
  if [ "$COMP_CWORD" = 1 ]; then
    words=${quoted(commands.map(({ name }) => name).join(" "))}
  else
    case \${COMP_WORDS[1]} in
${commands.map(({ name, options, words }) => `    ${name}) options=${quoted(options.join(" "))} words=${quoted(words.join(" "))} ;;`).join("\n")}
    esac
  fi
  case $current in -*) words=$options ;; esac
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _baton baton
`;

const zsh = (commands: Completion[]): string => `#compdef baton
_baton() {
  local -a names flags choices
  if (( CURRENT == 2 )); then
    names=(
${commands.map(({ name, about }) => `      ${quoted(`${name}:${about}`)}`).join("\n")}
    )
    _describe command names
    return
  fi
  case $words[2] in
${commands.map(({ name, options, words }) => `  ${name}) flags=(${options.join(" ")}) choices=(${words.join(" ")}) ;;`).join("\n")}
  esac
  if [[ $PREFIX == -* ]]; then compadd -a flags; else compadd -a choices || _files; fi
}
if [[ $funcstack[1] == _baton ]]; then _baton "$@"; else compdef _baton baton; fi
`;

function fish(commands: Completion[]): string {
  const lines = commands.flatMap(({ name, about, options, words }) => {
    const after = `complete -c baton -n ${quoted(`__baton_command_is ${name}`)}`;
    return [
      `complete -c baton -n __fish_use_subcommand -f -a ${name} -d ${quoted(about)}`,
      `${after} ${options.map((option) => `-l ${option.slice(2)}`).join(" ")}`,
      ...(words.length > 0 ? [`${after} -f -a ${quoted(words.join(" "))}`] : []),
    ];
  });
  const test = 'function __baton_command_is\n  set -l typed (commandline -opc)\n  test "$typed[2]" = $argv[1]\nend';
  return `${test}\n${lines.join("\n")}\n`;
}

const SHELLS = new Map(Object.entries({ bash, zsh, fish }));

export const words = (): string[] => [...SHELLS.keys()];

export async function run(args: string[], table: CommandTable): Promise<void> {
  const write = SHELLS.get(parse(args, {}, 1).positionals[0] ?? "");
  if (!write) throw new Error("Name the shell: baton completions bash, zsh or fish.");
  const commands = publicCommands(table).map(async ({ name, about, load }) => {
    const command = await load();
    return { name, about, options: optionsIn(command.help), words: command.words?.() ?? [] };
  });
  print(write(await Promise.all(commands)));
}
