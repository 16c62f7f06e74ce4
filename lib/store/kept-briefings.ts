import { and, type SQL } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { earlierHandoffs, handoffs, inputLists, runs } from "../../db/schema";
import type { Briefing, Citation, Input, StoredBriefing, StoredInput } from "../board/briefing";
import type { Run } from "../board/run";
import { sha256 } from "../system/ids";
import { everyColumn, matches } from "./placeholders";
import { finder, updater } from "./statements";

/** A list that takes more characters than this is stored once, for all the runs that get it. */
const LONGEST_OWN_LIST = 1000;
const MOST_LISTS_KEPT = 16;

const GONE = { summary: "This result was deleted with its card.", data: null };

/**
 * Keeps what each run was told. A handoff is stored once: a briefing only cites it, and its text is read each time that
 * it is asked for. So a thousand inputs cost no memory, and none that goes unread costs any time.
 */
export function briefingQueries(db: Database) {
  const [summaryOf, dataOf] = [reader(db, "summary"), reader(db, "data")];
  const ofRun = db.select({ briefing: runs.briefing }).from(runs).where(matches(runs.id, "id")).prepare();
  const update = updater(db, runs, matches(runs.id, "id"), ["briefing"]);
  const listById = finder(db, inputLists, inputLists.id);
  const hasList = db.select({ id: inputLists.id }).from(inputLists).where(matches(inputLists.id, "id")).prepare();
  const insertList = db.insert(inputLists).values(everyColumn(inputLists)).prepare();
  const citations = new WeakMap<Input, Citation>();
  const listIds = new WeakMap<Input[], string>();
  /** Runs that get the same inputs get the same array, by which whatever is made from it can be shared too. */
  const recent = new Map<string, Input[]>();

  function open(stored: StoredInput): Input {
    if (!("cardId" in stored)) return stored;
    const input: Input = {
      from: stored.from,
      status: "done",
      get summary() {
        return summaryOf(stored);
      },
      get data() {
        return dataOf(stored);
      },
      artifacts: stored.artifacts,
    };
    citations.set(input, stored);
    return input;
  }

  function listWithId(id: string, read: () => Input[]): Input[] {
    const inputs = recent.get(id) ?? read();
    if (recent.size >= MOST_LISTS_KEPT && !recent.has(id)) recent.clear();
    recent.set(id, inputs);
    listIds.set(inputs, id);
    return inputs;
  }

  const close = (inputs: Input[]) => inputs.map((input) => citations.get(input) ?? input);

  /** Gives the array that was given before for the same inputs, if they are many. */
  function share(swarmId: string, inputs: Input[]): Input[] {
    const text = listIds.has(inputs) ? "" : JSON.stringify(close(inputs));
    return text.length > LONGEST_OWN_LIST ? listWithId(sha256(swarmId + text), () => inputs) : inputs;
  }

  /** Returns what to store with the run. */
  function insertInputs(swarmId: string, briefing: Briefing): StoredBriefing {
    const inputs = share(swarmId, briefing.inputs);
    const id = listIds.get(inputs);
    if (id && !hasList.get({ id })) insertList.run({ id, swarmId, inputs: close(inputs) });
    return { ...briefing, inputs: id ?? close(inputs) };
  }

  return {
    open,
    share,
    insertInputs,
    update: ({ id, swarmId }: Run, briefing: Briefing) => update({ id, briefing: insertInputs(swarmId, briefing) }),
    ofRun(runId: string): Briefing | undefined {
      const stored = ofRun.get({ id: runId })?.briefing;
      if (!stored) return undefined;
      const { inputs } = stored;
      if (Array.isArray(inputs)) return { ...stored, inputs: inputs.map(open) };
      return { ...stored, inputs: listWithId(inputs, () => listById(inputs)?.inputs.map(open) ?? []) };
    },
  };
}

function reader<Field extends keyof typeof GONE>(db: Database, field: Field): (citation: Citation) => Input[Field] {
  const from = (table: typeof handoffs | typeof earlierHandoffs, revision?: SQL) =>
    db
      .select({ value: table[field as keyof typeof GONE] })
      .from(table)
      .where(and(matches(table.cardId, "cardId"), revision))
      .prepare();
  const [earlier, latest] = [from(earlierHandoffs, matches(earlierHandoffs.revision, "revision")), from(handoffs)];
  return ({ cardId, revision }) => {
    const row = earlier.get({ cardId, revision }) ?? latest.get({ cardId });
    return (row ? row.value : GONE[field]) as Input[Field];
  };
}
