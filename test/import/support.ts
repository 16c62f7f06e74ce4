import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { onTestFinished } from "vitest";
import { parseConfig } from "../../lib/config/load";
import { policyOf } from "../../lib/config/policy";
import { importPlan, openImport } from "../../lib/features/import-tasks/import-plan";
import { checkPlan } from "../../lib/plan/check-plan";

export const CONFIG = {
  checks: { tests: "true" },
  profiles: { echo: { command: 'echo "$MUSTER_CARD" >> order; cat' }, coder: { command: "true" } },
};

const { config } = parseConfig(JSON.stringify(CONFIG), "config.yaml");
const boards = [{ name: "default", dir: null, profile: null, createdAt: 0 }];
const place = { config, policy: policyOf(config), boards };

/** Imports, and holds the result to the check that a plan gets before it runs. */
export function imported(content, { name = "file", ...choices } = {}) {
  const result = importPlan(
    openImport(name, Buffer.from(content), choices.encoding),
    { profile: "echo", ...choices },
    place,
  );
  const { cards, phases } = checkPlan(result.plan, { ...place, draft: false });
  const after = Object.fromEntries(cards.map((card) => [card.key, card.after.toSorted().join(" ")]));
  return { ...result, cards, phases, after, said: result.warnings.join("\n") };
}

export const jsonLines = (items) => items.map((item) => JSON.stringify(item)).join("\n");

export function issue(id, status = "open", links = {}) {
  const dependencies = Object.entries(links).flatMap(([type, ids]) =>
    ids.split(" ").map((other) => ({ issue_id: id, depends_on_id: other, type })),
  );
  return { id, title: `Do ${id}`, status, priority: 2, dependencies };
}

export const BEADS = jsonLines([
  { ...issue("schema", "closed"), priority: 0, close_reason: "Merged.", comments: [{ author: "ci", text: "Green." }] },
  issue("epic", "open", { blocks: "schema" }),
  { ...issue("api", "in_progress", { "parent-child": "epic", blocks: "lost old" }), assignee: "Coder" },
  { ...issue("ui", "closed", { "parent-child": "epic", blocks: "api", related: "schema" }), assignee: "nobody" },
  issue("old", "tombstone"),
  issue("ship", "open", { "waits-for": "epic" }),
]);

export const SPEC_KIT = `# Tasks: Search

- [P] marks tasks that may run together

## Phase 1: Setup

- [X] T001 Make the project

## Phase 2: Nothing

## Phase 3: Build

### Models

- [ ] T002 [P] [US1] Write the index
- [ ] T003 [P] [US1] Write the parser
- [ ] T004 [P] Write the ranker (depends on
  T002). It was moved after T005's review.
- [ ] T005 Run \`rm -rf $(pwd)\` nowhere (depends on T001–T003, T099)

## Dependencies

- T005 is last

\`\`\`
- [ ] T777 An example
\`\`\`
`;

export const CHECKLIST = `# Move house

## Before
- [x] Book a van
- [ ] Pack
  - [ ] Книги 📚
  - [ ] Plates
- [ ] Clean

## After
1. [ ] Unpack (depends on Pack)
2. [ ] Rest
`;

export const TASK_MASTER = JSON.stringify(
  {
    master: {
      tasks: [
        { id: 1, title: "Plan", status: "done", priority: "high", dependencies: [] },
        {
          id: "2",
          title: "Build",
          details: "Slowly.",
          dependencies: [1],
          subtasks: [
            { id: 1, title: "Frame", dependencies: ["2.2"] },
            { id: 2, title: "Roof", dependencies: [1] },
            { id: 2, title: "Door", dependencies: [] },
            { id: 3, title: "Moat", status: "cancelled" },
          ],
        },
      ],
    },
    garden: { tasks: [{ id: 1, title: "Dig" }] },
  },
  null,
  2,
);

export const CSV = `ID,Task name,Phase,Blocked by,Assignee,Estimate (h),Status,Colour
1,Design,Plan,,coder,1.5,Done,red
2,"Build, then test",Make,1,,2,To do,
3,=SUM(A1) 日本語 🎉,Make,"1, 2",,0.25,,
`;

export const PLAN = `setup: make
cards:
  - { key: a, title: Lint, run: npm run lint, check: tests }
  - { key: b, prompt: Fix it., profile: coder, after: [a, z], check: curl example }
`;

/** A board that Hermes has open, so that its rows are still in the write-ahead log. */
export function hermesBoard(dir) {
  const db = new Sqlite(join(dir, "kanban.db"));
  onTestFinished(() => db.close());
  db.pragma("journal_mode = WAL");
  db.exec(`
    create table tasks (status, extra, id, title, body, assignee, priority, max_retries, max_runtime_seconds, result);
    create table task_links (child_id, parent_id);
    create table task_comments (task_id, author, body, created_at);
    create table task_runs (task_id, outcome, summary, metadata, ended_at);
    insert into tasks values ('done', 0, 't1', 'Research', null, 'scout', 0, null, null, 'Old result'),
      ('running', 0, 't2', 'Write', 'Be brief.', null, 5, 1, 600, null),
      ('archived', 0, 't3', 'Given up', null, null, 0, null, 0, null);
    insert into task_links values ('t2', 't1');
    insert into task_comments values ('t2', 'owner', 'Cite sources.', 1700000000);
    insert into task_runs values ('t1', 'completed', 'Found three', '{"found":3}', 20),
      ('t1', 'completed', 'Found one', null, 10), ('t1', 'crashed', 'Lost', null, 30);`);
  return db;
}

export const FINNISH = "Tyyppi;Avain;Otsikko;Tila\nTask;K-1;Maalaa;Done\nTask;K-2;Hio;Open\n";

export const backlogTask = (number, fields = "") => `---
id: BACK-${number}
title: 'Step ${number}: do it'
status: To Do
${fields}
---

## Description

<!-- SECTION:DESCRIPTION:BEGIN -->
Do it well.
<!-- SECTION:DESCRIPTION:END -->

## Acceptance Criteria
<!-- AC:BEGIN -->
- [ ] #1 It works
<!-- AC:END -->
`;
