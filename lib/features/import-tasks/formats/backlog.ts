import { readFrontMatter } from "../../../config/document/front-matter";
import { type Importer, refuseIfOver, type Task } from "../importer";
import { dependenciesOf } from "../link-types";
import { Notices } from "../notices";
import { inNumberedOrder } from "../phase-order";
import { warnOfUnread } from "../unread";
import { fieldsOf, itemsOf, rankOf, textOf } from "../values";

const FIELDS = "id title status assignee milestone priority parenttaskid parent";
const LONGEST_FRONT_MATTER = 500;

/** Backlog.md marks its sections with these, for its own use. */
const MARKER = /^<!-- [A-Z_:]+:(?:BEGIN|END) -->\n?/gm;

/** One file is one task, and its boxes are its acceptance criteria. Several files are read one after another. */
export const backlog: Importer = {
  name: "backlog",
  label: "Backlog.md tasks",
  details: [
    "Each file in `backlog/tasks` becomes one card, with its acceptance criteria in the prompt.",
    "Name the folder, as in `muster import backlog`, or drop several of its files into the web app.",
    "A task's status, priority, first assignee, dependencies and parent carry over. Milestones become phases.",
    "The folders `archive` and `drafts` are left out.",
  ],
  recognises: ({ text }) => opensTask(text.trimStart().split("\n", LONGEST_FRONT_MATTER), 0),

  read({ text }) {
    const notices = new Notices();
    const files = filesIn(text).map(readFrontMatter);
    const ids = files.map(({ fields }) => textOf(fieldsOf(fields).id));
    // A project that has changed its prefix still says task-7 for BACK-7.
    const byNumber = new Map(ids.map((id) => [numberIn(id), id]));
    const known = new Set(ids.map((id) => id.toLowerCase()));
    const idOf = (name: string) => (known.has(name.toLowerCase()) ? name : (byNumber.get(numberIn(name)) ?? name));

    const tasks = files.map(({ fields: written, body }): Task => {
      const fields = fieldsOf(written);
      const [id, parent] = [textOf(fields.id), textOf(fields.parenttaskid ?? fields.parent)];
      return {
        id,
        title: textOf(fields.title),
        prompt: textOf(body.replace(MARKER, "").replace(/^## Description\s*\n/, "")),
        status: textOf(fields.status),
        // Older versions left "@name" without quotes, which is not YAML and so comes as it was written.
        assignee: /[^\s@[\]"',-][^\n[\]"',]*/.exec(textOf(itemsOf(fields.assignee)[0]))?.[0],
        phase: textOf(fields.milestone),
        after: dependenciesOf(fields).map(textOf).map(idOf),
        parent: parent ? idOf(parent) : undefined,
        terms: { priority: rankOf(fields.priority, id, notices) },
      };
    });
    const phases = inNumberedOrder([...new Set(tasks.map(({ phase = "" }) => phase))]).map((name) => ({ name }));
    const unread = warnOfUnread(
      files.map(({ fields }) => fields),
      FIELDS,
    );
    const title = tasks.length === 1 ? tasks[0]?.title : undefined;
    return { settings: { title }, phases, tasks, warnings: [...notices.all(), ...unread] };
  },
};

function filesIn(text: string): string[] {
  const lines = text.replaceAll("\uFEFF", "").split("\n");
  const starts: number[] = [];
  for (const index of lines.keys()) if (opensTask(lines, index)) refuseIfOver(starts.push(index), "tasks");
  return starts.map((start, index) => lines.slice(start, starts[index + 1]).join("\n"));
}

/** Whether a task's front matter begins on this line. One that opens a block of code is an example. */
function opensTask(lines: string[], start: number): boolean {
  const isRule = (line = "") => line.trimEnd() === "---";
  if (!isRule(lines[start]) || /^(```|~~~)\w/.test(lines[start - 1] ?? "")) return false;
  const rest = lines.slice(start + 1, start + LONGEST_FRONT_MATTER);
  const front = rest.slice(0, Math.max(0, rest.findIndex(isRule))).join("\n");
  return (
    /^(#.*\n|\n)*\w+:/.test(front) &&
    [/^id:\s*["']?[a-z]+-\d/im, /^title:/im, /^status:/im].every((key) => key.test(front))
  );
}

function numberIn(id: string): string {
  return id.replace(/^\D+/, "").replace(/\b0+(?=\d)/g, "");
}
