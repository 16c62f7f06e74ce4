/** Each column's names, without case, spaces or punctuation. Where two columns could be one thing, the earlier name wins. */
const NAMES = {
  title:
    "title summary taskname tasktitle cardname name task subject item todo issue titel aufgabe titre tâche título tarea",
  id: "key issuekey id taskid issueid cardid identifier ref number no nr # wbs",
  prompt: "description prompt body details taskdescription carddescription notes note beschreibung descripción",
  phase: "phase stage milestone section sectioncolumn sprint iteration fase",
  assignee: "profile assignee assignees assignedto owner agent responsible",
  estimate: "estimate estimated originalestimate timeestimate estimatedtime duration effort time dauer aufwand",
  after:
    "after dependson depends dependencies dependency deps blockedby blockers predecessors predecessor prerequisites " +
    "requires inwardissuelinkblocks blockedbydependencies",
  before: "blocks blocking successors outwardissuelinkblocks blockingdependencies",
  parent: "parent parentkey parentid parenttask parentissue",
  status: "status state done completed complete finished",
  priority: "priority prio",
};

export type Column = keyof typeof NAMES;

const MEANINGS = new Map(
  Object.entries(NAMES).flatMap(([column, names]) =>
    names.split(" ").map((name, rank) => [name, { column: column as Column, rank }] as const),
  ),
);

/** Trackers write one column for each link, and a description may have notes beside it. */
const REPEATABLE: Column[] = ["after", "before", "prompt"];

const UNIT = /(?:^|[^a-z])(?:in )?(h|hrs?|hours?|m|mins?|minutes?|d|days?|s|secs?|seconds?)[)\]]?$/i;

/** The unit that a header such as "Estimate (h)" gives its numbers. */
export function unitIn(header: string): string | undefined {
  return UNIT.exec(header.normalize("NFKC"))?.[1];
}

/** What each cell of a header row stands for, if anything. */
export function columnsOf(header: string[]): (Column | undefined)[] {
  const meanings = header.map((cell) => meaningOf(cell.normalize("NFKC")));
  const best = new Map<Column, { rank: number; index: number }>();
  for (const [index, meaning] of meanings.entries()) {
    if (!meaning || meaning.rank >= (best.get(meaning.column)?.rank ?? Number.POSITIVE_INFINITY)) continue;
    best.set(meaning.column, { rank: meaning.rank, index });
  }
  return meanings.map((meaning, index) =>
    meaning && (REPEATABLE.includes(meaning.column) || best.get(meaning.column)?.index === index)
      ? meaning.column
      : undefined,
  );
}

function meaningOf(cell: string) {
  if (cell.length > 100) return undefined;
  const bare = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}#]/gu, "");
  const known = MEANINGS.get(bare(cell));
  if (known || !unitIn(cell)) return known;
  const timed = MEANINGS.get(bare(cell.replace(UNIT, "")) || "estimate");
  return timed?.column === "estimate" ? timed : undefined;
}
