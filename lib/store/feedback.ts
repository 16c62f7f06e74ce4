import { and, eq, isNull } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { feedback, runs } from "../../db/schema";
import { attribute, type Comment, type Feedback, sign } from "../board/comment";
import { compileRead } from "./compile";
import { matches } from "./placeholders";
import { inserter, lister } from "./statements";

type Note = Pick<typeof feedback.$inferSelect, "cardId" | "actor" | "text" | "at">;

export function feedbackQueries(db: Database) {
  const { actor, comment, text, at } = feedback;
  const onCard = matches(feedback.cardId, "id");
  const byCard = compileRead(db, { actor, comment, text, heldFrom: runs.id }, (select) =>
    select
      .from(feedback)
      .leftJoin(runs, and(eq(runs.id, feedback.duringRunId), isNull(runs.outcome)))
      .where(onCard)
      .orderBy(feedback.id),
  );
  const written = (isComment: boolean) =>
    db
      .select({ author: actor, text, at })
      .from(feedback)
      .where(and(onCard, eq(comment, isComment)))
      .orderBy(feedback.id)
      .prepare();
  const [comments, directions] = [written(true), written(false)];
  const insert = inserter(db, feedback);
  const rowsOf = lister(db, feedback, feedback.cardId);
  return {
    /**
     * What the card's worker is to know by now. A comment made during the live run is held back, unless steering has
     * come since: workers keep their place in this list by counting, so it may grow only at its end.
     */
    ofCard(id: string): Feedback[] {
      const notes = byCard.all({ id });
      const due = notes.slice(0, notes.findLastIndex(({ heldFrom }) => heldFrom === null) + 1);
      return due.map(({ actor, comment, text }) => ({
        author: actor,
        text: (comment ? attribute : sign)(actor, text),
      }));
    },
    commentsOn: (id: string): Comment[] => comments.all({ id }),
    /** Steering, answers and requests for changes. */
    directionsTo: (id: string): Comment[] => directions.all({ id }),
    insert: (note: Note) => void insert({ ...note, comment: false, duringRunId: null }),
    /** Tells one card all that another has been told. */
    insertCopies(fromId: string, cardId: string): void {
      for (const { id: _, ...note } of rowsOf(fromId)) insert({ ...note, cardId, duringRunId: null });
    },
    insertComment: (note: Note & { duringRunId: string | null }) => void insert({ ...note, comment: true }),
  };
}
