import { eq, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, earlierHandoffs, handoffs } from "../../db/schema";
import type { Child } from "../board/briefing";
import { type Card, hasEnded } from "../board/card";
import { type Handoff, handoffOf } from "../board/handoff";
import type { Verification } from "../board/verification";
import { compileRead, compileWrite } from "./compile";
import { everyColumn, given, matches } from "./placeholders";
import { remover, saver } from "./statements";

/** That of the result which a card has now. */
export const REVISION = sql<number>`(select count(*) from ${earlierHandoffs} where ${earlierHandoffs}.card_id = ${handoffs}.card_id)`;

export function handoffQueries(db: Database) {
  const { cardId, summary, data, artifacts } = handoffs;
  const { id, key, title, status, detail, endedAt } = cards;
  const childrenBy = (owner: typeof cards.parentId | typeof cards.batchId) => {
    const query = compileRead(db, { id, key, title, status, detail, endedAt, summary, data, artifacts }, (select) =>
      select.from(cards).leftJoin(handoffs, eq(cardId, id)).where(matches(owner, "id")).orderBy(cards.position),
    );
    return (ownerId: string): Child[] => query.all({ id: ownerId }).map(childOf);
  };
  const ofCard = matches(cardId, "cardId");
  const byCard = db.select({ summary, data, artifacts }).from(handoffs).where(ofCard).prepare();
  const putAside = db
    .insert(earlierHandoffs)
    .select(
      db
        .select({ cardId, revision: REVISION.as("revision"), summary, data })
        .from(handoffs)
        .where(ofCard),
    )
    .prepare();
  const insertFirst = compileWrite(db, db.insert(handoffs).values(everyColumn(handoffs)).onConflictDoNothing());
  const [save, remove] = [saver(db, handoffs, cardId), remover(db, handoffs, cardId)];
  const verify = db
    .update(handoffs)
    .set({ verifiedBy: sql`json_insert(${handoffs.verifiedBy}, '$[#]', ${given("kind")})` })
    .where(ofCard)
    .prepare();

  return {
    childrenOf: childrenBy(cards.parentId),
    ofBatch: childrenBy(cards.batchId),
    /** Its worker's latest, whether or not that has stood up. */
    latestOf: (cardId: string): Handoff | undefined => byCard.get({ cardId }),
    save(cardId: string, { summary, data, artifacts }: Handoff): void {
      const row = { cardId, summary, data, artifacts, verifiedBy: [] };
      if (insertFirst(row).changes > 0) return;
      putAside.run({ cardId });
      save(row);
    },
    remove(cardId: string): void {
      putAside.run({ cardId });
      remove(cardId);
    },
    updateVerifiedBy: (cardId: string, kind: Verification["kind"]) => void verify.run({ cardId, kind }),
  };
}

type Row = Pick<Card, "id" | "key" | "title" | "status" | "detail" | "endedAt"> & {
  [Field in keyof Handoff]: Handoff[Field] | null;
};

function childOf(row: Row): Child {
  const { id, key, title, status, endedAt } = row;
  const { summary, data, artifacts } = status === "done" ? row : inPlaceOfResult(row);
  return { id, key, title, status, endedAt, summary: summary ?? "", data: data ?? null, artifacts: artifacts ?? [] };
}

/** What others are told of a card that is not done. */
export function inPlaceOfResult({ status, detail }: Pick<Card, "status" | "detail">): Handoff {
  return handoffOf(hasEnded(status) ? (detail ?? "It was cancelled.") : "");
}
