import { and, eq, isNull } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { feedback, runs } from "../../db/schema";
import { attribute, type Comment, sign } from "../board/comment";
import { matches } from "./placeholders";
import { inserter, lister } from "./statements";

type Note = Pick<typeof feedback.$inferSelect, "cardId" | "actor" | "text" | "at">;

export function feedbackQueries(db: Database) {
  const { actor, comment, text, at } = feedback;
  const onCard = matches(feedback.cardId, "id");
  const byCard = db
    .select({ actor, comment, text, heldFrom: runs.id })
    .from(feedback)
    .leftJoin(runs, and(eq(runs.id, feedback.duringRunId), isNull(runs.outcome)))
    .where(onCard)
    .orderBy(feedback.id)
    .prepare();
  const comments = db
    .select({ author: actor, text, at })
    .from(feedback)
    .where(and(onCard, eq(comment, true)))
    .orderBy(feedback.id)
    .prepare();
  const insert = inserter(db, feedback);
  const rowsOf = lister(db, feedback, feedback.cardId);
  return {
    /**
     * What the card's worker is to know by now. A comment made during the live run is held back, unless steering has
     * come since: workers keep their place in this list by counting, so it may grow only at its end.
     */
    ofCard(id: string): string[] {
      const notes = byCard.all({ id });
      const due = notes.slice(0, notes.findLastIndex(({ heldFrom }) => heldFrom === null) + 1);
      return due.map((note) => (note.comment ? attribute : sign)(note.actor, note.text));
    },
    commentsOn: (id: string): Comment[] => comments.all({ id }),
    insert: (note: Note) => void insert({ ...note, comment: false, duringRunId: null }),
    /** Tells one card all that another has been told. */
    insertCopies(fromId: string, cardId: string): void {
      for (const { id: _, ...note } of rowsOf(fromId)) insert({ ...note, cardId, duringRunId: null });
    },
    insertComment: (note: Note & { duringRunId: string | null }) => void insert({ ...note, comment: true }),
  };
}
