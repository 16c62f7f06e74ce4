import type { Note } from "../../board/note";
import { type Call, change, type Handlers } from "../call";
import { forbid, requireControl, seesCard } from "../rights";
import { appendNote, requireHybrid, requireVoice } from "./notes";
import { seenOf } from "./view";

export const talkHandlers = {
  listMessages({ id, limit, cursor }, call) {
    const { store } = call;
    const found = store.messages.ofSwarm(store.swarms.get(id).id, Number(cursor ?? 0), limit && limit + 1);
    const page = found.slice(0, limit);
    const next = found.length > page.length ? String(page.at(-1)?.id) : null;
    return { messages: seenOf(page, call), notes: notesOf(id, call), next };
  },

  listNotes({ id }, call) {
    requireNotes(id, call);
    return { notes: notesOf(id, call) };
  },

  addNote({ id, text }, call) {
    requireNotes(id, call);
    requireControl(call.store.swarms.get(id), call);
    return change(call, (tx) => appendNote(tx, id, text));
  },
} satisfies Partial<Handlers>;

function notesOf(swarmId: string, call: Call): Note[] {
  const { store, scope } = call;
  return store.notes.ofSwarm(swarmId).filter(({ card }) => !scope || !card || seesCard(store.cards.get(card.id), call));
}

function requireNotes(swarmId: string, { actor, store }: Call): void {
  const run = actor.role === "run" ? store.runs.get(actor.name) : undefined;
  if (run && run.swarmId !== swarmId) forbid("A run's token reaches the notes only of its own swarm.");
  if (run) requireVoice(run, store.swarms.get(swarmId));
  else requireHybrid(store.swarms.get(swarmId));
}
