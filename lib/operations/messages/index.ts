import type { Received } from "../../board/message";
import type { Note } from "../../board/note";
import { Refusal } from "../../board/refusal";
import { count } from "../../board/words";
import { type Call, change, type Handlers } from "../call";
import type { Peers } from "../live-job";
import { forbid, requireControl, seesCard } from "../rights";
import { appendNote, requireHybrid, requireVoice } from "./notes";
import { messageView, receiptFor, seenOf } from "./view";

export const messageHandlers = {
  async listPeers(_, call) {
    return { swarmId: call.store.runs.get(call.actor.name).swarmId, peers: (await peersOfCaller(call)).list() };
  },

  async sendMessage({ idempotencyKey, ...letter }, call) {
    const peers = await peersOfCaller(call);
    const sent = await peers.send(letter, idempotencyKey);
    if (!letter.wait) return { message: messageView(sent), text: receiptFor(sent), received: [], replied: false };
    const silence = await peers.waitForReply(sent.toId, letter.wait, call.signal);
    const message = messageView(call.store.messages.to(sent.toId).find(({ id }) => id === sent.id) ?? sent);
    const text = silence ?? `"${sent.to.key}" replied.`;
    return { message, text, received: takeFrom(peers, call), replied: !silence };
  },

  async readMessages({ wait, all }, call) {
    const peers = await peersOfCaller(call);
    const silence = wait ? await peers.waitForAny(wait, call.signal) : undefined;
    const news = takeFrom(peers, call);
    return { text: silence ?? `${count(news.length, "new message")}.`, received: all ? peers.inbox() : news };
  },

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

async function peersOfCaller({ actor, store, dispatcher, signal }: Call): Promise<Peers> {
  const run = store.runs.get(actor.name);
  requireVoice(run, store);
  const peers = (await dispatcher.supervisor.jobFor(run, signal))?.peers;
  if (peers) return peers;
  throw new Refusal("wrong_state", "This run has ended.");
}

/** If the caller has hung up, no message counts as delivered. */
function takeFrom(peers: Peers, { signal }: Call): Received[] {
  return signal.aborted ? [] : peers.take();
}

function notesOf(swarmId: string, call: Call): Note[] {
  const { store, scope } = call;
  return store.notes.ofSwarm(swarmId).filter(({ card }) => !scope || !card || seesCard(store.cards.get(card.id), call));
}

function requireNotes(swarmId: string, { actor, store }: Call): void {
  const run = actor.role === "run" ? store.runs.get(actor.name) : undefined;
  if (run && run.swarmId !== swarmId) forbid("A run's token reaches the notes only of its own swarm.");
  if (run) requireVoice(run, store);
  else requireHybrid(store.swarms.get(swarmId));
}
