import { COMMENT_CHARACTERS, COMMENTS_PER_AUTHOR } from "../../board/comment";
import { SIZES } from "../../board/limits";
import type { Plan, PlannedCard } from "../../board/plan";
import { firstLine, list, shorten } from "../../board/words";
import { breakCycles } from "./break-cycles";
import { type Entry, entriesOf, nameFrom, spareNames } from "./entries";
import { type Past, type Reading, refuseIfOver } from "./importer";
import { link } from "./link";
import { Notices } from "./notices";

export interface Assembled {
  plan: Plan;
  /** By the card's key. */
  pasts: Map<string, Past>;
  warnings: string[];
}

/** Makes a plan that can run to its end from what any format read, and says what it had to change. */
export function assemble(reading: Reading, profiles: string[], reopen = false): Assembled {
  refuseIfOver(reading.tasks.length, "tasks");
  const notices = new Notices();
  const entries = entriesOf(reading.tasks, reopen, notices);
  const kept = entries.filter(({ state }) => state !== "gone");
  const phases = placeInPhases(kept, reading, notices);
  link(entries, phases, notices);
  breakCycles(kept, notices);

  const filled = phases.map((phase) => ({ ...phase, cards: [] as PlannedCard[] }));
  const pasts = new Map<string, Past>();
  for (const entry of kept) {
    filled[entry.phase]?.cards.push(cardOf(entry, profiles, notices));
    noteDoneTooSoon(entry, notices);
    const past = pastOf(entry, notices);
    if (past.handoff || past.comments.length > 0) pasts.set(entry.key, past);
  }
  return { plan: { ...reading.settings, phases: filled }, pasts, warnings: [...reading.warnings, ...notices.all()] };
}

/** Gives each entry the position of its phase, and returns the phases that have any. */
function placeInPhases(entries: Entry[], { phases: declared = [], keptEmpty = [] }: Reading, notices: Notices) {
  const used = new Set([...entries.map(({ task }) => task.phase ?? ""), ...keptEmpty]);
  refuseIfOver(used.size, "phases");
  const all = new Map(declared.map((phase) => [phase.name, phase]));
  for (const name of used) if (!all.has(name)) all.set(name, { name });
  for (const name of all.keys()) {
    if (!used.has(name)) notices.about(`"${nameFrom(name)}"`, "These phases have no tasks, and were left out");
  }
  const phases = [...all.values()].filter(({ name }) => used.has(name));
  const positions = new Map(phases.map(({ name }, position) => [name, position]));
  for (const entry of entries) entry.phase = positions.get(entry.task.phase ?? "") ?? 0;
  const spare = spareNames([], " ");
  return phases.map((phase) => ({ ...phase, name: spare(nameFrom(phase.name) || "Tasks") }));
}

function cardOf({ key, task, state, waits }: Entry, profiles: string[], notices: Notices): PlannedCard {
  const { assignee, terms } = task;
  const profile = assignee ? matchProfile(assignee, profiles) : undefined;
  if (assignee && !profile) {
    notices.about(key, `No profile is named "${shorten(assignee, 80)}", so these are left to the swarm's profile`);
  }
  const title = shorten(firstLine(task.title), SIZES.titleCharacters);
  const prompt = title === task.title ? task.prompt : [task.title, task.prompt].filter(Boolean).join("\n\n");
  const isBlank = !title && !prompt?.trim() && !terms?.run;
  if (isBlank) notices.about(key, "These say nothing to do, and have their key for a title");
  const fields = {
    key,
    title: isBlank ? key : title || undefined,
    prompt: prompt || undefined,
    profile,
    after: waits.length > 0 ? waits.map(({ on }) => on.key) : undefined,
    ...terms,
    priority: terms?.priority || undefined,
    status: state === "done" ? state : undefined,
  } satisfies PlannedCard;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** Within the bounds that a card's own comments and handoff have, since both go into briefings. */
function pastOf({ key, state, task }: Entry, notices: Notices) {
  const within = (text: string, most: number) => {
    if (text.length > most) notices.about(key, "A comment or a result was too long, and was cut short, in");
    return shorten(text, most);
  };
  const written = task.comments?.filter(({ text }) => text) ?? [];
  if (written.length > COMMENTS_PER_AUTHOR)
    notices.about(key, `These keep only their last ${COMMENTS_PER_AUTHOR} comments`);
  const comments = written.slice(-COMMENTS_PER_AUTHOR).map(({ author, text, at }) => {
    return { author: nameFrom(author) || "unknown", text: within(text, COMMENT_CHARACTERS), at };
  });
  if (task.handoff && state === "done") {
    return { comments, handoff: { ...task.handoff, summary: within(task.handoff.summary, SIZES.handoffBytes) } };
  }
  if (task.handoff) notices.about(key, "These are still to do, so their earlier results were left out");
  return { comments };
}

function matchProfile(assignee: string, profiles: string[]): string | undefined {
  if (profiles.includes(assignee)) return assignee;
  return profiles.find((name) => name.toLowerCase() === assignee.toLowerCase());
}

/** A done card holds up nothing, so what comes after it will not wait for what is unfinished before it. */
function noteDoneTooSoon({ key, state, waits }: Entry, notices: Notices): void {
  const open = state === "done" ? waits.filter(({ on }) => on.state === "open").map(({ on }) => on.key) : [];
  if (open.length === 0) return;
  notices.about(`${key} (after ${list(open)})`, "These stay done, though they come after unfinished work");
}
