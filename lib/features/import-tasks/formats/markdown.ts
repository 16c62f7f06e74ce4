import { groupBy } from "../../../board/lists";
import { list, shorten } from "../../../board/words";
import { spareNames } from "../entries";
import { type Importer, type Reading, refuseIfOver, type Task } from "../importer";
import { Notices } from "../notices";
import { inNumberedOrder } from "../phase-order";
import { BOX, type Heading, type Item, scan } from "./markdown-items";
import { dependenciesIn } from "./markdown-prose";

/** T001, ABC-12, 1.2, "3." or "A1:". A bare S3 or 2 is more likely a word of the title. */
const ID =
  /^[*[`]{0,2}(T\d+[a-z]?(?:\.\d+)?|[A-Z]{1,10}-\d+|\d+(?:\.\d+){1,5}|\d+(?=\.)|[A-Z]{1,3}\d+(?=\**:))[*\]`.:]{0,3}(?:\s+|$)/;
const MARKS = /^(?:\[\w{1,10}\]\s*){1,10}/;
const STATUSES: Record<string, string> = { "": "open", x: "done", "-": "cancelled", "/": "in progress" };
const SPRINT = /\b(sprint|milestone|iteration|cycle|hito|jalon|meilenstein)\W{0,3}v?\d/i;
const TITLE_CHARACTERS = 120;

export const specKit: Importer = {
  name: "spec-kit",
  label: "spec-kit tasks",
  details: [
    "The file is `tasks.md`. Its `Phase N` headings, `T001` ids, `[P]` marks and ticked boxes carry over.",
    "Its items are ordered as those of a Markdown checklist are.",
  ],
  recognises: ({ text }) =>
    /^[-*+][ \u00a0]+\[.?\][ \u00a0]+\**T\d{3}/m.test(text) && /^#{2,3}[ \u00a0]+Phase\b/im.test(text),
  read({ text }) {
    const isPhase = ({ text }: Heading) => /^Phase +(\d|[A-Z]\b|[IVX]+\b)/i.test(text);
    const phaseOf = (heading?: Heading) =>
      pathTo(heading).find(isPhase) ?? pathTo(heading).find(({ level }) => level > 1);
    const document = scan(text);
    const phases = document.headings.filter((heading) => isPhase(heading) && phaseOf(heading) === heading);
    // The lists that close a tasks.md have boxes too, and are for whoever wrote it.
    const isTask = (item: Item) => ID.test(item.lines[0] ?? "") || pathTo(item.heading).some(isPhase) || !!item.parent;
    return readItems(document, phases, isTask, (item) => phaseOf(item.heading));
  },
};

export const checklist: Importer = {
  name: "markdown",
  label: "a Markdown checklist",
  details: [
    "Headings become phases. Nesting, ticked boxes and ids such as `T1`, `ABC-12` or `1.2` carry over.",
    "Items run in the order written. Neighbours that are marked `[P]` run side by side, after the item before them.",
    'Phrases such as "depends on T002, T005–T008", "blocked by T3" and "(after T3)" add dependencies.',
    'A dependency may also be named by its title, as in "(depends on Pack)".',
    "An item whose box holds `-` is cancelled.",
    "Headings, code blocks and comments follow CommonMark, and items nest by their indentation.",
  ],
  recognises: ({ text }) => BOX.test(text),
  read: ({ text }) =>
    readItems(
      scan(text),
      [],
      () => true,
      ({ heading }) => heading,
    ),
};

function readItems(
  { headings, items, hidden, prose }: ReturnType<typeof scan>,
  declared: Heading[],
  isTask: (item: Item) => boolean,
  headingOf: (item: Item) => Heading | undefined,
): Reading {
  const notices = new Notices();
  for (const line of hidden) notices.about(`line ${line}`, "Left out, because they are in code or in a comment");
  if (prose.length > 0) {
    const lines = `${prose.length === 1 ? "line" : "lines"} ${list(prose.map(String), 5)}`;
    notices.add(`Text that is part of no task was not read, on ${lines}. Indent it under a task to keep it.`);
  }
  const tops = headings.filter(({ level }) => level === 1);
  const title = tops.length === 1 ? tops[0] : undefined;
  const sections = new Map<Heading | undefined, Map<Item, Task>>(declared.map((heading) => [heading, new Map()]));
  let dependencies = 0;
  for (const item of items) {
    if (!isTask(item)) {
      notices.about(`"${shorten(item.lines[0] ?? "", 60)}"`, "Left out, because they have no id and are in no phase");
      continue;
    }
    const task = taskOf(item);
    dependencies += task.after.length;
    refuseIfOver(dependencies, "dependencies");
    sections.set(headingOf(item), (sections.get(headingOf(item)) ?? new Map()).set(item, task));
  }

  const spare = spareNames([], " ");
  const places = new Map(headings.map((heading, index): [Heading | undefined, number] => [heading, index]));
  const written = [...sections].sort(([a], [b]) => (places.get(a) ?? -1) - (places.get(b) ?? -1));
  const ordered = withSprintsInOrder(written, notices);
  const phases = ordered.map(([heading, tasks]) => {
    const path = declared.length > 0 && heading ? [heading] : pathTo(heading).filter((each) => each !== title);
    const name = spare(path.map(({ text }) => text).join(" / ") || "Tasks");
    for (const task of tasks.values()) task.phase = name;
    return { name, ...putInOrder(tasks) };
  });
  const tasks = ordered.flatMap(([, section]) => [...section.values()]);
  return { settings: { title: title?.text.replace(/^Tasks: /, "") }, phases, tasks, warnings: notices.all() };
}

/** A checklist runs as it is written, except that sprints and milestones are often written newest first. */
function withSprintsInOrder<Section extends [Heading | undefined, unknown]>(sections: Section[], notices: Notices) {
  const sprintOf = ([heading]: Section) => pathTo(heading).find(({ text }) => SPRINT.test(text));
  const sprints = groupBy(sections.filter(sprintOf), (section) => sprintOf(section)?.text ?? "");
  // A number that comes again, as it does under each of several projects, tells nothing about the whole.
  if (new Set(sections.flatMap((section) => sprintOf(section) ?? [])).size > sprints.size) return sections;
  const queue = inNumberedOrder([...sprints.keys()]).flatMap((name) => sprints.get(name) ?? []);
  const ordered = sections.map((section) => (sprintOf(section) && queue.shift()) || section);
  if (ordered.some((section, index) => section !== sections[index])) {
    notices.add("Sprints and milestones were put in the order of their numbers.");
  }
  return ordered;
}

function taskOf(item: Item): Task {
  const written = item.lines.join("\n").trim();
  const [opening = "", id] = ID.exec(written) ?? [];
  const text = written.slice(opening.length).replace(MARKS, (marks) => marks.replace(/\[P\]\s*/i, ""));
  const title = shorten(text.split("\n\n", 1).join().replace(/\s+/g, " "), TITLE_CHARACTERS);
  const mark = item.mark.trim().toLowerCase();
  // A range may take in the task itself.
  const after = dependenciesIn(text).filter((other, _, all) => other !== id || all.length === 1);
  return { id, title, prompt: text === title ? undefined : text, status: STATUSES[mark] ?? mark, after };
}

function isParallel({ lines: [first = ""] }: Item): boolean {
  return /\[P\]/i.test(MARKS.exec(first.replace(ID, ""))?.[0] ?? "") || first.endsWith("[P]");
}

/** Each item follows the one before it at its level. Neighbours that are marked [P] are one step, and run side by side. */
function putInOrder(tasks: Map<Item, Task>): { mode?: "sequential" } {
  const seen = new Set<string | Task | undefined>();
  const ids = new Set<string | Task | undefined>([...tasks.values()].flatMap(({ id, title }) => [id, title]));
  const isPlain = [...tasks].every(([item, { id, title, after }]) => {
    seen.add(id).add(title);
    return !item.parent && !isParallel(item) && after.every((other) => seen.has(other) || !ids.has(other));
  });
  if (isPlain) return { mode: "sequential" };

  const levels = new Map<Item | undefined, { before: Task[]; step: Task[]; parallel: boolean }>();
  for (const [item, task] of tasks) {
    const last = levels.get(item.parent) ?? { before: [], step: [], parallel: false };
    const parallel = isParallel(item);
    const level = parallel && last.parallel ? last : { before: last.step, step: [], parallel };
    task.parent = item.parent && tasks.get(item.parent);
    task.follows = level.before;
    if (task.status === "cancelled") continue;
    level.step.push(task);
    levels.set(item.parent, level);
  }
  return {};
}

function pathTo(heading: Heading | undefined): Heading[] {
  return heading ? [...pathTo(heading.above), heading] : [];
}
