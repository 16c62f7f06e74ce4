import { shorten } from "../../../board/words";
import { parseJson } from "../../../config/document/json";
import { type Importer, refuseIfOver, type Task } from "../importer";
import { dependenciesOf, orderOf } from "../link-types";
import { Notices } from "../notices";
import { warnOfUnread } from "../unread";
import { fieldsOf, itemsOf, jsonOpening, promptOf, rankOf, textOf, wholeOf, wordOf } from "../values";

const FIELDS =
  "id title description design acceptancecriteria notes status assignee priority estimatedminutes comments " +
  "closereason parent";

export const beads: Importer = {
  name: "beads",
  label: "Beads issues",
  details: [
    "The file is `issues.jsonl`. An issue's description, design, acceptance criteria and notes become the prompt.",
    "Its priority, estimate, assignee and comments carry over.",
    "Links of the types `blocks`, `depends-on` and `parent-child` carry over.",
    "`waits-for` and `conditional-blocks` become plain dependencies. Types that set no order are dropped.",
    "An issue keeps only the first of its parents that is in the file.",
  ],
  recognises({ text }) {
    const opening = jsonOpening(text);
    const first = opening.startsWith("[") ? itemsOf(parseJson(opening)).slice(0, 1) : [];
    const lines = opening.startsWith("{") ? opening.split("\n", 20).filter((line) => line.startsWith("{")) : [];
    return [...first, ...lines.map(issueOn)].map(fieldsOf).some((issue) => "id" in issue && "title" in issue);
  },

  read({ text }) {
    const notices = new Notices();
    const written: unknown[] = [];
    const issues: Record<string, unknown>[] = [];
    for (const { place, value } of recordsIn(text)) {
      written.push(value());
      const issue = fieldsOf(written.at(-1));
      if (textOf(issue.id) || textOf(issue.title)) issues.push(issue);
      else notices.about(place, "Left out, because they are not issues in JSON");
    }
    const ids = new Set(issues.map(({ id }) => textOf(id)));
    const tasks = issues.map((issue) => taskOf(issue, ids, notices));
    return { tasks, warnings: [...notices.all(), ...warnOfUnread(written, FIELDS)] };
  },
};

/** One issue a line, or the array that `bd list --json` prints. */
function recordsIn(text: string): { place: string; value: () => unknown }[] {
  const array = text.trimStart().startsWith("[") ? parseJson(text) : undefined;
  if (Array.isArray(array)) {
    refuseIfOver(array.length, "tasks");
    return array.map((item, index) => ({ place: `item ${index + 1}`, value: () => item }));
  }
  const records = [];
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim()) refuseIfOver(records.push({ place: `line ${index + 1}`, value: () => issueOn(line) }), "tasks");
  }
  return records;
}

/** With the trailing comma that an edit by hand may leave. */
function issueOn(line: string): unknown {
  return (
    parseJson(line) ??
    parseJson(
      line
        .trimEnd()
        .replace(/,$/, "")
        .replace(/, ?\}$/, "}"),
    )
  );
}

function taskOf(issue: Record<string, unknown>, ids: Set<string>, notices: Notices): Task {
  const { description, design, acceptancecriteria, notes } = issue;
  const minutes = wholeOf(issue.estimatedminutes) ?? 0;
  const reason = textOf(issue.closereason);
  const task: Task = {
    id: textOf(issue.id),
    title: textOf(issue.title),
    prompt: promptOf(description, { Design: design, "Acceptance criteria": acceptancecriteria, Notes: notes }),
    status: textOf(issue.status),
    assignee: textOf(issue.assignee),
    after: [],
    terms: {
      priority: rankOf(issue.priority, textOf(issue.id), notices),
      estimate: minutes > 0 ? minutes * 60 : undefined,
    },
    comments: itemsOf(issue.comments)
      .map((comment) => fieldsOf(typeof comment === "string" ? { text: comment } : comment))
      .map(({ author, text, createdat }) => ({
        author: textOf(author),
        text: textOf(text),
        at: Date.parse(textOf(createdat)) || 0,
      })),
    handoff: reason ? { summary: reason, data: null, artifacts: [] } : undefined,
  };
  for (const dependency of dependenciesOf(issue)) relate(task, dependency, ids, notices);
  task.parent ??= textOf(issue.parent) || undefined;
  return task;
}

function relate(task: Task, dependency: unknown, ids: Set<string>, notices: Notices): void {
  const fields = fieldsOf(dependency);
  const other = textOf(fields.dependsonid ?? fields.dependson ?? fields.id ?? dependency);
  const type = wordOf(fields.type ?? fields.dependencytype).replace(/[_ ]/g, "-") || "blocks";
  const pair = `${task.id} on ${other}`;
  if (!other) notices.about(task.id || task.title, "A dependency that names no issue was dropped from");
  // Beads names its usual link from the other end: it is the other issue that "blocks".
  else if (type === "blocks" || orderOf(type) === "after") task.after.push(other);
  else if (/^(parent|parent-?child|child-of)$/.test(type)) adopt(task, other, ids, notices);
  else if (type === "waits-for" || type === "conditional-blocks") {
    task.after.push(other);
    notices.about(pair, `Links of the type "${type}" became plain dependencies, without their conditions`);
  } else notices.about(pair, `Links of the type "${shorten(type, 40)}" set no order, and were dropped`);
}

/** Of several parents, the first that is in the file. */
function adopt(task: Task, parent: string, ids: Set<string>, notices: Notices): void {
  const first = textOf(task.parent);
  const [kept, dropped] = !first || (!ids.has(first) && ids.has(parent)) ? [parent, first] : [first, parent];
  task.parent = kept;
  if (dropped) notices.about(`${task.id} on ${dropped}`, "An issue keeps only one parent, so these were dropped");
}
