// Which of the handoffs that a conversation was given are still part of its work.
import { shortId } from "../../text/hash.ts";
import { itemsOf, type Section, type SectionName, sectionsFrom, textsOf } from "../document/handoff.ts";
import type { Item } from "../document/item.ts";
import { firstLine } from "../document/keys.ts";
import { type Inherited, storedLegacy } from "./inheritance.ts";
import { joinSections, type Legacy } from "./legacy.ts";
import { mayReturn, type Relation, relationOf, returnsTo, type Work } from "./same-task.ts";

export interface Carried {
  sections: Section[];
  /** The conversations that this one goes on from, newest first. */
  ids: string[];
  /** Those among them whose work it has surely taken up. */
  takenUp: string[];
}

function workOf({ sections }: Legacy): Work {
  const texts = (...names: SectionName[]) => names.flatMap((name) => textsOf(sections, name));
  return {
    requests: texts("goal", "earlier", "latest"),
    account: texts("notes", "plan", "reply").join("\n"),
    edited: texts("files"),
    read: texts("read"),
    names: texts("names").flatMap((list) => list.split(", ")),
    tasks: texts("tasks").map(firstLine),
  };
}

function relationTo(legacy: Inherited, all: Inherited[], work: Work): Relation {
  if (legacy.isChosen || (work.startsFromPlan && legacy.turn === "plan-proposed")) return "same";
  if (!all.some(({ isChosen }) => isChosen)) return relationOf(work, workOf(legacy));
  // After the user has chosen another handoff, "carry on" is about that one.
  return relationOf({ ...work, requests: [] }, workOf(legacy)) === "same" ? "same" : "other";
}

/** One line, and what still runs: a server does not care which task started it. */
function setAside({ ids: [id = ""], topic, sections }: Legacy): Section[] {
  return sectionsFrom({
    background: itemsOf(sections, "background"),
    setAside: [...itemsOf(sections, "setAside"), { text: `${topic} (handoff ${shortId(id)})`, conversation: id }],
  });
}

/** A task that was set aside, and that this context has gone back to. */
function resumedTask(current: Legacy, relation: Relation, work: Work): Legacy | undefined {
  if (relation === "same" || !mayReturn(work)) return undefined;
  const rival = relation === "unclear" ? workOf(current) : undefined;
  for (const { conversation } of itemsOf(current.sections, "setAside").toReversed()) {
    const earlier = conversation && storedLegacy(conversation);
    if (earlier && returnsTo(work, workOf(earlier), rival)) return earlier;
  }
  return undefined;
}

function judged(legacy: Inherited, all: Inherited[], work: Work): [Legacy, Relation][] {
  const relation = relationTo(legacy, all, work);
  const resumed = resumedTask(legacy, relation, work);
  return resumed
    ? [
        [resumed, "same"],
        [legacy, "other"],
      ]
    : [[legacy, relation]];
}

export function carryOver(inherited: Inherited[], describeWork: () => Work): Carried {
  const carried: Carried = { sections: [], ids: [], takenUp: [] };
  if (inherited.length === 0) return carried;
  const work = describeWork();
  for (const [legacy, relation] of inherited.flatMap((each) => judged(each, inherited, work))) {
    carried.sections = joinSections(carried.sections, relation === "other" ? setAside(legacy) : legacy.sections);
    if (relation !== "other") carried.ids = [...new Set([...legacy.ids, ...carried.ids])];
    if (relation === "same" || (relation === "unclear" && work.edited.length > 0)) carried.takenUp.push(...legacy.ids);
  }
  const isAside = ({ conversation = "" }: Item) => !carried.ids.includes(conversation);
  return {
    ...carried,
    sections: carried.sections.map(({ title, items }) => ({ title, items: items.filter(isAside) })),
  };
}
