import { and, type SQL } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { earlierHandoffs, handoffs, inputLists, runs } from "../../db/schema";
import {
  type Briefing,
  type Citation,
  type Input,
  noteShared,
  type SharedInputs,
  type StoredBriefing,
  type StoredInput,
  sharedAt,
} from "../board/briefing";
import type { Run } from "../board/run";
import { sha256 } from "../system/ids";
import { compileRead } from "./compile";
import { everyColumn, matches } from "./placeholders";
import { finder, updater } from "./statements";

/** A list that takes more characters than this, which is two citations or so, is stored once for all the runs that get it. */
const LONGEST_OWN_LIST = 200;
const MOST_LISTS_KEPT = 16;

const GONE = { summary: "This result was deleted with its card.", data: null };

/**
 * Keeps what each run was told. A handoff is stored once: a briefing only cites it, and its text is read each time that
 * it is asked for. So a thousand inputs cost no memory, and none that goes unread costs any time.
 */
export function briefingQueries(db: Database) {
  const ofRun = db.select({ briefing: runs.briefing }).from(runs).where(matches(runs.id, "id")).prepare();
  const update = updater(db, runs, matches(runs.id, "id"), ["briefing"]);
  const listById = finder(db, inputLists, inputLists.id);
  const hasList = db.select({ id: inputLists.id }).from(inputLists).where(matches(inputLists.id, "id")).prepare();
  const insertList = db.insert(inputLists).values(everyColumn(inputLists)).prepare();
  const citations = new WeakMap<Input, Citation>();
  const recent = new Map<string, SharedInputs>();

  // All inputs share these getters. With its own, each would take ten times the memory.
  const cited = (read: (citation: Citation) => unknown) => ({
    enumerable: true,
    get(this: Input) {
      return read(citations.get(this) as Citation);
    },
  });
  const [summary, data] = [cited(reader(db, "summary")), cited(reader(db, "data"))];

  function open(stored: StoredInput): Input {
    if (!("cardId" in stored)) return stored;
    const input = Object.defineProperties({ from: stored.from, status: "done" }, { summary, data }) as Input;
    input.artifacts = stored.artifacts;
    citations.set(input, stored);
    return input;
  }

  function listWithId(id: string, read: () => StoredInput[]): Input[] {
    const shared = recent.get(id) ?? noteShared({ id, inputs: read().map(open) });
    if (recent.size >= MOST_LISTS_KEPT && !recent.has(id)) recent.clear();
    recent.set(id, shared);
    return shared.inputs;
  }

  const close = (input: Input) => citations.get(input) ?? input;

  /** Returns what to store with the run. */
  function insertInputs(swarmId: string, briefing: Briefing): StoredBriefing {
    const inputs: StoredBriefing["inputs"] = [];
    for (let index = 0, input = briefing.inputs[0]; input; input = briefing.inputs[index]) {
      const shared = sharedAt(briefing.inputs, index);
      if (shared && !hasList.get({ id: shared.id }))
        insertList.run({ id: shared.id, swarmId, inputs: shared.inputs.map(close) });
      inputs.push(shared?.id ?? close(input));
      index += shared?.inputs.length ?? 1;
    }
    return { ...briefing, inputs };
  }

  return {
    open,
    /** If they are many, they become a shared list. */
    openAll(swarmId: string, stored: StoredInput[]): Input[] {
      const text = JSON.stringify(stored);
      return text.length > LONGEST_OWN_LIST ? listWithId(sha256(swarmId + text), () => stored) : stored.map(open);
    },
    insertInputs,
    update: ({ id, swarmId }: Run, briefing: Briefing) => update({ id, briefing: insertInputs(swarmId, briefing) }),
    ofRun(runId: string): Briefing | undefined {
      const stored = ofRun.get({ id: runId })?.briefing;
      const inputsOf = (each: StoredInput | string) =>
        typeof each === "string" ? listWithId(each, () => listById(each)?.inputs ?? []) : open(each);
      return stored ? { ...stored, inputs: stored.inputs.flatMap(inputsOf) } : undefined;
    },
  };
}

function reader<Field extends keyof typeof GONE>(db: Database, field: Field): (citation: Citation) => Input[Field] {
  const name: keyof typeof GONE = field;
  const from = (table: typeof handoffs | typeof earlierHandoffs, revision?: SQL) =>
    db
      .select({ value: table[name] })
      .from(table)
      .where(and(matches(table.cardId, "cardId"), revision));
  const query = compileRead(db, { value: handoffs[name] }, () =>
    from(earlierHandoffs, matches(earlierHandoffs.revision, "revision")).unionAll(from(handoffs)),
  );
  return (citation) => (query.get(citation) ?? { value: GONE[name] }).value as Input[Field];
}
