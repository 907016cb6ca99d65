// The tasks, the plan and the skill that the work follows.
import type { Item } from "../document/item.ts";
import { firstLine } from "../document/keys.ts";
import { pathsIn } from "../progress/names.ts";
import type { Task } from "../progress/progress.ts";
import type { Scene } from "./scene.ts";

const isUnfinished = ({ status }: Task): boolean => status === "pending" || status === "in_progress";

/** The client's list does not outlive /clear, so a task that a later list does not take up is shown once more, marked. */
export function openTasks({ progress: { tasks, isWholeList }, before }: Scene): Item[] {
  if (!tasks) return before("tasks");
  const own = Object.values(tasks);
  const subjects = new Set(own.map(({ text }) => firstLine(text)));
  const carried = isWholeList
    ? []
    : before("tasks").filter(({ text, isCarried }) => !isCarried && !subjects.has(firstLine(text)));
  return [
    ...own
      .filter(isUnfinished)
      .map(({ text, status }): Item => ({ text, status: status === "pending" ? undefined : "in-progress" })),
    ...carried.map((item) => ({ ...item, isCarried: true })),
  ];
}

/** A turn has ended after the plan's edits with nothing left open, and the tasks, a commit or the files bear that out. */
function seemsCarriedOut(text: string, acceptedAt: number, scene: Scene): boolean {
  const { said, tasks = {}, commits } = scene.progress;
  const edits = scene.edits.filter(([, at]) => at > acceptedAt);
  const firstEditAt = edits[0]?.[1];
  if (!firstEditAt || openTasks(scene).length > 0 || !said.some(({ at, endsTurn }) => endsTurn && at > firstEditAt))
    return false;
  const named = pathsIn(text);
  const edited = named.filter((name) => edits.some(([path]) => path.endsWith(name)));
  if (named.length > 0) return edited.length > named.length * (commits.some(({ at }) => at > acceptedAt) ? 0.5 : 0.7);
  return Object.keys(tasks).length > 0 || commits.some(({ at }) => at > acceptedAt);
}

export function acceptedPlan(scene: Scene): Item[] {
  const { plan } = scene.progress;
  const items: Item[] = plan ? [{ text: plan.text }] : scene.before("plan");
  return items.map((item) =>
    seemsCarriedOut(item.text, plan?.at ?? 0, scene) ? { ...item, status: "carried-out" } : item,
  );
}

/** A skill is under way in the turn that it started, and for as long as its questions are being answered. */
export function skillInUse({ progress, before }: Scene): Item[] {
  const { skill, turn, turnAt, requests, said, question } = progress;
  if (!skill?.text) return requests.length <= 1 && turn !== "finished" ? before("skill") : [];
  const since = requests.filter(({ at }) => at > skill.at);
  const isAsking = (question?.at ?? 0) > turnAt || said.at(-1)?.text.slice(-300).includes("?");
  const isAnswered = since.length === 0 || since.slice(-3).some(({ occasion }) => occasion?.to);
  return isAnswered && (turn !== "finished" || isAsking)
    ? [{ text: `${skill.call} has been started:\n${skill.text}` }]
    : [];
}
