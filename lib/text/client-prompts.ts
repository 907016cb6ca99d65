// The client sends some text of its own in the user's role, and does not always say that it is the author.

const TAGS = [
  "local-command-",
  "bash-",
  "task-notification",
  "agent-notification",
  "teammate-message",
  "user-memory-input",
  "tick>",
  "ide_",
  "system-reminder>",
];

const OPENINGS = [
  ...TAGS.map((tag) => `<${tag}`),
  "[Request interrupted",
  "Stop hook feedback",
  "Caveat: The messages",
  "This session is being continued from a previous",
  "The user wants to clarify these questions.",
  '{"task_id":',
];

const WHOLE_TEXTS = ["Tool loaded.", "Continue from where you left off."];

export function isMachineMade(prompt: string): boolean {
  const text = prompt.trimStart();
  return (
    OPENINGS.some((opening) => text.startsWith(opening)) || /^<[\w-]+-hook>/.test(text) || WHOLE_TEXTS.includes(text)
  );
}

/** The end of a background task. */
export const isBackgroundReport = (prompt: string): boolean => prompt.startsWith("<task-notification>");
