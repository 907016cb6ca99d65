import { commandKey } from "../../contract/harmful-commands.ts";
import { asObject, asObjects, asString, type JsonObject } from "../../text/json.ts";
import type { ToolCall, ToolResult } from "../../transcript/entry.ts";
import { optionMeanings, recordAnswers } from "./answers.ts";
import { noteLink } from "./links.ts";
import { acceptPlan } from "./plans.ts";
import { append, keep, type OpenCall, type Progress } from "./progress.ts";
import { endBackgroundRun, noteRun, withoutComments } from "./runs.ts";

export const MOST_FILES = 200;
const BRIEF_LENGTH = 3000;
const [MOST_BLOCKED, MOST_REPORTS] = [3, 4];
/** Older clients record Esc just as they do a refusal. */
const REFUSED = "The user refused or interrupted this command.";

interface ToolKnowledge {
  /** What to remember of the call until its result comes. */
  open(input: JsonObject): Omit<OpenCall, "tool">;
  succeed(progress: Progress, call: OpenCall, result: ToolResult, offset: number): void;
}

export function noteEdit(files: Record<string, number>, path: string, at: number): void {
  const isNew = !Object.hasOwn(files, path);
  if (path) files[path] = at;
  const entries = isNew ? Object.entries(files) : [];
  if (entries.length > MOST_FILES) delete files[entries.reduce((a, b) => (b[1] < a[1] ? b : a))[0]];
}

function startBackground(progress: Progress, id: unknown, description: string): void {
  if (asString(id)) progress.background = { ...progress.background, [asString(id)]: keep(description) };
}

const edit: ToolKnowledge = {
  open: (input) => ({ subject: asString(input.file_path ?? input.notebook_path) }),
  succeed(progress, { subject }) {
    noteEdit(progress.files, subject, progress.clock);
    progress.blocked = progress.blocked.filter((call) => call.subject !== subject);
  },
};

/** Such as "git push". A blocked command is rarely tried again in the very same words. */
const openingOf = (command: string): string => command.split(/\s+/, 2).join(" ");

function unblock(progress: Progress, call: OpenCall): void {
  progress.blocked = progress.blocked.filter(({ subject }) => openingOf(subject) !== openingOf(call.subject));
}

function noteBlocked(progress: Progress, { subject }: OpenCall, reason: string): void {
  progress.blocked = progress.blocked.filter((call) => call.subject !== subject);
  append(progress.blocked, { subject, reason, at: progress.clock }, MOST_BLOCKED);
}

const shell: ToolKnowledge = {
  open: ({ command }) => ({ subject: withoutComments(asString(command)), key: commandKey(asString(command)) }),
  succeed(progress, call, result) {
    const id =
      result.details.backgroundTaskId ?? /^Command running in background with ID: (\w+)/.exec(result.output)?.[1];
    // A command that has only been started has not passed.
    if (id) startBackground(progress, id, call.subject);
    noteRun(progress, call, id ? "started" : "passed", id ? "" : result.output, asString(id) || undefined);
    const { changedFiles, deletedFiles } = asObject(result.details.bashEditDiff);
    for (const path of [changedFiles, deletedFiles].flat().map(asString))
      noteEdit(progress.files, path, progress.clock);
    unblock(progress, call);
  },
};

function addReport(progress: Progress, subject: string, output: string): void {
  const frame = /^\[Subagent hand-back\] .*\n/m.exec(output);
  const own = frame ? output.slice(frame.index + frame[0].length).replace(/^ {2}/gm, "") : output;
  // It often opens with a line to itself, above its first heading.
  const report = own.replace(/^(?:[^#\n].{0,300}\n+){1,2}(?=#+ )/, "").replace(/\n?agentId: .*$/s, "");
  if (report) append(progress.reports, { text: `${subject}:\n${report}`, at: progress.clock }, MOST_REPORTS);
}

const agent: ToolKnowledge = {
  open: (input) => ({ subject: asString(input.description), brief: keep(asString(input.prompt), BRIEF_LENGTH) }),
  succeed(progress, call, { details, output }, offset) {
    if (asString(details.agentId)) progress.agents[asString(details.agentId)] = { offset, at: progress.clock };
    const writesTo = asString(details.outputFile) && `Its output: ${asString(details.outputFile)}`;
    const lines = [`subagent: ${call.subject}`, writesTo, call.brief && `Its brief: ${call.brief}`];
    if (details.isAsync) startBackground(progress, details.agentId, lines.filter(Boolean).join("\n"));
    else if (!output.startsWith("Async agent launched")) addReport(progress, call.subject, output);
  },
};

const stopTask: ToolKnowledge = {
  open: (input) => ({ subject: asString(input.task_id ?? input.shell_id) }),
  succeed: (progress, call) => void delete progress.background?.[call.subject],
};

const pollTask: ToolKnowledge = {
  open: (input) => ({ subject: asString(input.task_id ?? input.bash_id) }),
  succeed(progress, call, { output }) {
    const status = /<status>(completed|failed|killed)</.exec(output)?.[1];
    if (status) delete progress.background?.[call.subject];
    const printed = output.replace(/^.*?<(?:output|stdout)>|<\/(?:output|stdout)>\s*$/gs, "");
    if (status && status !== "killed") endBackgroundRun(progress, call.subject, status === "failed", printed);
  },
};

const TOOLS: Record<string, ToolKnowledge> = {
  Edit: edit,
  MultiEdit: edit,
  Write: edit,
  NotebookEdit: edit,
  Bash: shell,
  PowerShell: shell,
  Agent: agent,
  Task: agent,
  TaskStop: stopTask,
  KillShell: stopTask,
  KillBash: stopTask,
  TaskOutput: pollTask,
  BashOutput: pollTask,
  Monitor: {
    open: (input) => ({ subject: asString(input.description ?? input.command) }),
    succeed: (progress, call, { details }) => startBackground(progress, details.taskId, `monitor: ${call.subject}`),
  },
  WebFetch: {
    open: ({ url }) => ({ subject: asString(url) }),
    succeed: (progress, { subject }) => noteLink(progress, subject),
  },
  AskUserQuestion: {
    open: (input) => ({ subject: "", options: optionMeanings(input) }),
    succeed: recordAnswers,
  },
  TodoWrite: {
    open: ({ todos }) => ({
      subject: "",
      todos: asObjects(todos).map((todo) => ({ text: asString(todo.content), status: asString(todo.status) })),
    }),
    succeed(progress, { todos = [] }) {
      progress.isWholeList = true;
      progress.tasks = Object.fromEntries(todos.map((todo, index) => [`todo ${index}`, todo]));
    },
  },
  TaskCreate: {
    open: ({ subject, description }) => ({ subject: [subject, description].map(asString).filter(Boolean).join("\n") }),
    succeed(progress, call, { details, output, id }) {
      const number = asObject(details.task).id ?? /#(\d+)/.exec(output)?.[1] ?? id;
      progress.tasks ??= {};
      progress.tasks[`task ${number}`] = { text: call.subject, status: "pending" };
    },
  },
  TaskUpdate: {
    open: ({ subject, taskId, status }) => ({
      subject: asString(subject),
      taskId: `task ${taskId}`,
      status: asString(status),
    }),
    succeed({ tasks }, { subject, taskId = "", status }, { details }) {
      const task = tasks?.[taskId];
      if (!task || details.success === false) return;
      task.status = status || task.status;
      if (subject) task.text = [subject, ...task.text.split("\n").slice(1)].join("\n");
      if (status === "deleted") delete tasks[taskId];
    },
  },
  ExitPlanMode: {
    open: ({ plan }) => ({ subject: asString(plan) }),
    // The user can edit the plan before accepting it.
    succeed: (progress, call, { details }) => acceptPlan(progress, asString(details.plan) || call.subject),
  },
};

const knowledgeOf = (tool: string): ToolKnowledge | undefined => (Object.hasOwn(TOOLS, tool) ? TOOLS[tool] : undefined);

export const isEditTool = (tool: string): boolean => knowledgeOf(tool) === edit;

/** Undefined for a tool whose result changes nothing in a handoff. */
export function openCall({ tool, input }: ToolCall): OpenCall | undefined {
  const known = knowledgeOf(tool)?.open(input);
  return known && { tool, ...known };
}

export function settleCall(progress: Progress, call: OpenCall, result: ToolResult, offset: number): void {
  const tool = knowledgeOf(call.tool);
  const canBeBlocked = tool === shell || tool === edit || call.tool === "ExitPlanMode";
  if (result.outcome === "ok") tool?.succeed(progress, call, result, offset);
  else if (result.outcome === "blocked" && canBeBlocked) noteBlocked(progress, call, result.output);
  else if (result.outcome === "refused" && tool === shell) noteBlocked(progress, call, REFUSED);
  else if (result.outcome === "failed" && tool === shell) {
    noteRun(progress, call, "failed", result.output);
    unblock(progress, call);
  }
}
