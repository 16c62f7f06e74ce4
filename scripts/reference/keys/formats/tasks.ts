import type { ColumnRole } from "../../../../lib/board/table-columns";
import { ROLE_NAMES } from "../../../../lib/board/table-columns";
import { IMPORTERS } from "../../../../lib/features/import-tasks/formats";
import { code, heading, list, table } from "../../markdown";
import { prose } from "../../prose";
import { topic } from "../section";

const COLUMNS: Record<ColumnRole, [names: string, values: string]> = {
  title: ["title, summary, task, name", "A table needs this column, unless it has both a key and a prompt."],
  key: ["key, id, issue key, #", "The card's key."],
  alias: ["A second id, such as Jira's Issue id", "Another id by which a parent or a dependency may be named."],
  prompt: ["description, details, notes", "The card's prompt."],
  phase: ["phase, stage, milestone, sprint", "Of several Sprint columns, the latest counts."],
  profile: ["profile, assignee, owner", "The name of a profile."],
  after: [
    "depends on, blocked by, predecessors, waiting on",
    "Ids or titles. Of `3FS+2d` or `3SS`, only the id counts.",
  ],
  blocks: ["blocks, successors, is required for", "Ids or titles."],
  links: [
    "related issues, linked issues",
    "Text such as `Blocked by #12, Precedes #14`. Links that set no order are dropped.",
  ],
  parent: ["parent, epic link", "An id or a title."],
  estimate: [
    "estimate, duration, effort, hours, `Estimate (min)`",
    "`90m`, `1,5h`, `1:30`, or a number in the header's unit. A number with no unit is seconds.",
  ],
  status: ["status, state, done", "Words such as done, closed and yes mark a task as done."],
  priority: ["priority", "critical, high, medium or low; P0 to P4; or a number, where higher goes first."],
  none: ["", "The column is not read."],
};

const formats = topic(
  "Task lists",
  "Each heading is a value for `--format`. Without that option, the first of these that recognises a file reads it.",
  IMPORTERS.map(({ name, label, details }) => [heading(3, code(name)), `This format reads ${label}.`, list(details)]),
);

const columns = topic(
  "The columns of a table",
  prose`
    Case, accents, spaces and punctuation in a column's name do not matter. Muster also knows the usual names, statuses
    and priorities in Spanish, French, German, Portuguese and Italian, and many of them in Dutch, Polish, Russian,
    Japanese, Chinese and Korean.

    If no column is known to hold titles, Muster lists the columns and asks. You can give any column a role, by its name
    or its number:

    \`\`\`sh
    muster import tehtavat.csv --column Otsikko=title --column 2=key --column Tila=status
    \`\`\``,
  table(
    ["Role", "Some of its names", "Values"],
    ROLE_NAMES.map((role) => [code(role), ...COLUMNS[role]]),
  ),
  prose`
    Jira's \`Outward issue link (Blocks)\` has the role \`blocks\`, and its \`Outward issue link (Depends)\` or
    \`(Dependency)\` has the role \`after\`. An inward link is the reverse. A site can define a type of link either way
    round, so check the graph.`,
);

const rules = topic(
  "How tasks become cards",
  prose`
    - A task's id becomes its card's key. A task with no id gets a key that is made from its title.
    - Text that looks like a command stays a title or a prompt.
    - A nested item, a subtask or a child issue is a card of its own. The whole comes after its parts, and whatever
      holds up the whole holds up each part.
    - Comments and handoffs are stored on the draft's cards, and reach their briefings. An imported comment is
      attributed to an agent, whoever wrote it. A plan has no keys for either, so \`--print\` quotes them in the
      prompts.
    - Numbered phases follow their numbers, whatever the file's order. \`WEB Sprint 7\` comes before \`WEB Sprint 10\`,
      \`v1.9\` before \`v1.10\`, and \`Q4 2030\` before \`Q1 2031\`. A backlog, and tasks with no phase, then come last.
      Other phases keep their places. In a checklist, this holds only for headings that name a sprint, a milestone, an
      iteration or a cycle.

    ### What is changed on the way

    Each of these changes comes with a warning that names what it concerns.

    | In the file | In the plan |
    | - | - |
    | A deleted, cancelled or abandoned task | It is left out. |
    | A dependency on a task that is missing, is left out or is in a later phase | It is dropped. |
    | A cycle | One link is dropped. That is an implied link if there is one, and otherwise a link to a later task. |
    | An id that is used twice | The second gets \`-2\`. Dependencies mean the first. |
    | An assignee that is not a profile | The card is left to the swarm's profile. |
    | A status such as in progress, blocked or deferred | The card is still to do. |
    | A done task that depends on an unfinished one | It stays done, so what comes after it may start at once. |
    | An empty phase, an unknown column, an unknown priority, or an estimate such as \`1,500\` | It is left out. |
    | Fields that a card lacks, such as labels and dates | They are not read. One warning lists them, and counts the tasks that have each. |
    | Markdown text that is part of no task | It is not read. One warning gives its first lines, and counts the rest. |

    ### Importing a file again

    The same file, tag and board update the same draft, and Muster lists the cards that were added, changed and removed.
    What it removes goes to the trash. If the swarm has been started or cancelled, Muster leaves it alone and makes a
    new draft.

    What has changed in the file since the last import wins. Every other edit of the draft stays, including cards and
    phases that you added, and a title or a profile that you chose.

    The command line knows a file by its path. A browser gives only the file's name, so there the file must also share
    half its tasks with the earlier import. The same rule lets either find a draft that the other made.`,
);

export const taskTopics = [formats, columns, rules];
