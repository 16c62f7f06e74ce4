import { shorten } from "../../../board/words";
import { type Importer, refuseIfOver, type Task } from "../importer";
import { Notices } from "../notices";
import { fieldsOf, itemsOf, jsonOf, jsonOpening, priorityOf, promptOf, textOf, wholeOf, wordOf } from "../values";

export const beads: Importer = {
  name: "beads",
  label: "Beads issues",
  recognises({ text }) {
    const opening = jsonOpening(text);
    const first = opening.startsWith("[") ? itemsOf(jsonOf(opening)).slice(0, 1) : [];
    const lines = opening.startsWith("{") ? opening.split("\n", 20).filter((line) => line.startsWith("{")) : [];
    return [...first, ...lines.map(issueOn)].map(fieldsOf).some((issue) => "id" in issue && "title" in issue);
  },

  read({ text }) {
    const notices = new Notices();
    const tasks = recordsIn(text).flatMap(({ place, value }) => {
      const issue = fieldsOf(value());
      if (textOf(issue.id) || textOf(issue.title)) return taskOf(issue, notices);
      notices.about(place, "Left out, because they are not issues in JSON");
      return [];
    });
    return { tasks, warnings: notices.all() };
  },
};

/** One issue a line, or the array that `bd list --json` prints. */
function recordsIn(text: string): { place: string; value: () => unknown }[] {
  const array = text.trimStart().startsWith("[") ? jsonOf(text) : undefined;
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
    jsonOf(line) ??
    jsonOf(
      line
        .trimEnd()
        .replace(/,$/, "")
        .replace(/, ?\}$/, "}"),
    )
  );
}

function taskOf(issue: Record<string, unknown>, notices: Notices): Task {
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
      priority: priorityOf(`p${wholeOf(issue.priority)}`) ?? priorityOf(textOf(issue.priority)),
      estimate: minutes > 0 ? minutes * 60 : undefined,
    },
    comments: itemsOf(issue.comments)
      .map(fieldsOf)
      .map(({ author, text, createdat }) => ({
        author: textOf(author),
        text: textOf(text),
        at: Date.parse(textOf(createdat)) || 0,
      })),
    handoff: reason ? { summary: reason, data: null, artifacts: [] } : undefined,
  };
  for (const dependency of itemsOf(issue.dependencies)) relate(task, dependency, notices);
  return task;
}

function relate(task: Task, dependency: unknown, notices: Notices): void {
  const fields = fieldsOf(dependency);
  const other = textOf(fields.dependsonid ?? fields.id ?? dependency);
  const type = wordOf(fields.type ?? fields.dependencytype) || "blocks";
  const pair = `${task.id} on ${other}`;
  if (!other) notices.about(task.id || task.title, "A dependency that names no issue was dropped from");
  else if (type === "blocks") task.after.push(other);
  else if (type === "parent-child" && !task.parent) task.parent = other;
  else if (type === "parent-child") notices.about(pair, "An issue keeps only its first parent, so these were dropped");
  else if (type === "waits-for" || type === "conditional-blocks") {
    task.after.push(other);
    notices.about(pair, `Links of the type "${type}" became plain dependencies, without their conditions`);
  } else notices.about(pair, `Links of the type "${shorten(type, 40)}" set no order, and were dropped`);
}
