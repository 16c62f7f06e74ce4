import { Refusal } from "../../../board/refusal";
import { list, noSuch } from "../../../board/words";
import { isMapping } from "../../../config/document/check";
import { parseJson } from "../../../config/document/json";
import { readSource } from "../../../config/document/source";
import { type Importer, refuseIfOver, type Task } from "../importer";
import { dependenciesOf } from "../link-types";
import { Notices } from "../notices";
import { warnOfUnread } from "../unread";
import { fieldsOf, itemsOf, jsonOpening, promptOf, rankOf, textOf } from "../values";

const USUAL_TAG = "master";
/** What Task Master writes until a person changes it. */
const PLACEHOLDER = "Your Project Name";
const FIELDS = "id title description details teststrategy acceptancecriteria status assignee priority subtasks";

export const taskMaster: Importer = {
  name: "task-master",
  label: "Task Master tasks",
  details: [
    "The file is `tasks.json`. One tag is read, which is `master` unless `--tag` names another.",
    "Tasks and subtasks, such as `7.5`, carry over with their details, test strategy, priority and dependencies.",
  ],
  recognises: ({ text }) => jsonOpening(text).startsWith("{") && /"tasks"\s*:\s*\[/i.test(text),

  read({ text, name }, choices) {
    const lists = listsIn(parseJson(jsonOpening(text)) ?? readSource(text, name).value);
    const tags = [...lists.keys()];
    const filled = tags.filter((each) => itemsOf(lists.get(each)?.tasks).length > 0);
    const tag = choices.tag ?? (filled.includes(USUAL_TAG) ? USUAL_TAG : (filled[0] ?? tags[0]));
    if (tag === undefined) throw new Refusal("bad_input", `${name} has no list of "tasks", at its top or under a tag.`);
    const chosen = lists.get(tag);
    if (!chosen) throw new Refusal("bad_input", noSuch("tag", tag, tags));

    const notices = new Notices();
    const others = filled.filter((each) => each !== tag);
    if (choices.tag === undefined && others.length > 0) {
      notices.add(`Only the tag "${tag}" was read. Each other is imported by its name: ${list(others, 100)}.`);
    }
    const tasks = tasksOf(itemsOf(chosen.tasks), notices);
    const written = itemsOf(chosen.tasks).flatMap((task) => [task, ...itemsOf(fieldsOf(task).subtasks)]);
    const meta = fieldsOf(chosen.meta ?? chosen.metadata);
    const title = textOf(meta.projectname).replace(PLACEHOLDER, "") || (tag === USUAL_TAG ? "" : tag);
    return { settings: { title }, tasks, tags, tag, warnings: [...notices.all(), ...warnOfUnread(written, FIELDS)] };
  },
};

/** A file from before there were tags is what Task Master itself takes for the usual one. */
function listsIn(root: unknown): Map<string, Record<string, unknown>> {
  const top = fieldsOf(root);
  const tagged = Array.isArray(top.tasks) ? { [USUAL_TAG]: root } : isMapping(root) ? root : {};
  const lists = Object.entries(tagged).map(([tag, value]) => [tag, fieldsOf(value)] as const);
  return new Map(lists.filter(([, { tasks }]) => Array.isArray(tasks)));
}

function tasksOf(items: unknown[], notices: Notices): Task[] {
  refuseIfOver(items.length, "tasks");
  const tasks: Task[] = [];
  for (const [index, item] of items.entries()) {
    const fields = fieldsOf(item);
    if (!isMapping(item)) {
      notices.about(`item ${index + 1}`, "Left out, because they are not tasks");
      continue;
    }
    const whole = taskOf(fields, textOf(fields.id), notices);
    refuseIfOver(tasks.push(whole) + itemsOf(fields.subtasks).length, "tasks");
    for (const part of subtasksOf(whole, itemsOf(fields.subtasks), notices)) tasks.push(part);
  }
  return tasks;
}

function subtasksOf(whole: Task, items: unknown[], notices: Notices): Task[] {
  const subtasks = items.map((item) => (isMapping(item) ? fieldsOf(item) : { title: item }));
  const inFull = (id: string) => (id.includes(".") ? id : `${whole.id}.${id}`);
  const siblings = new Set(subtasks.map(({ id }) => textOf(id)));
  return subtasks.map((fields, index) => {
    const task = taskOf(fields, inFull(textOf(fields.id) || String(index + 1)), notices);
    if (itemsOf(fields.subtasks).length > 0) notices.about(task.id ?? "", "Subtasks of these subtasks were left out");
    // A bare number is a sibling's if there is one, and otherwise a task's.
    const after = task.after.map((id) => (typeof id === "string" && siblings.has(id) ? inFull(id) : id));
    const status = /^cancell?ed$/i.test(whole.status ?? "") ? whole.status : task.status;
    return {
      ...task,
      after,
      status,
      parent: whole,
      terms: { priority: task.terms?.priority ?? whole.terms?.priority },
    };
  });
}

function taskOf(fields: Record<string, unknown>, id: string, notices: Notices): Task {
  const { description, details, teststrategy, acceptancecriteria } = fields;
  const parts = { Details: details, "Acceptance criteria": acceptancecriteria, "Test strategy": teststrategy };
  return {
    id,
    title: textOf(fields.title),
    prompt: promptOf(description, parts),
    status: textOf(fields.status),
    assignee: textOf(fields.assignee),
    after: dependenciesOf(fields).flatMap((each) => (textOf(fieldsOf(each).id ?? each) || "an empty id").split(/, ?/)),
    terms: { priority: rankOf(fields.priority, id, notices) },
  };
}
