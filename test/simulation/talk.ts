import { Refusal } from "../../lib/board/refusal";
import { hasEnded } from "./order";
import { rule } from "./rules";

/** Makes workers' calls to send and read messages, and holds the answers to the rules of delivery and waits in docs/reliability.md. */
export class Talk {
  /** The calls that have had no answer yet. */
  calls = new Set();
  /** By job: the texts that it has been given. No two messages have the same. */
  heard = new WeakMap();

  constructor(world) {
    this.world = world;
  }

  async call({ job }, operation, input, signal) {
    const { key } = job.briefing.card;
    const call = { job, to: input.to, seconds: input.wait ?? 0, signal, isLate: job.signal.aborted };
    this.calls.add(call);
    try {
      const answer = await this.world.perform(operation, input, { role: "run", name: job.run.id }, signal);
      this.judgeAnswer(call, input.text, answer);
    } catch (error) {
      // A worker names only a peer, and a wrong name is bad input. Anything else that is missing, the server lost.
      const isLost = error instanceof Refusal && error.code === "not_found";
      rule("no stray errors", !isLost, `${key} was answered "${error.message}"`);
      throw error;
    } finally {
      this.calls.delete(call);
    }
  }

  /** Whether time alone will end some wait. */
  isTimed() {
    return [...this.calls].some(({ endsAt }) => endsAt > this.world.clock.now());
  }

  /** Call it when nothing is under way. A wait that is over may go on only for want of a slot. */
  judgeRest() {
    const { board, clock, hands } = this.world;
    for (const call of this.calls) {
      const { run, briefing, signal } = call.job;
      const { key } = briefing.card;
      // A run that calls after it was told to stop is refused once its worker has gone.
      if (call.isLate && hands.some(({ job }) => job === call.job)) continue;
      // A commit that failed may have put off the start of the wait until now.
      call.endsAt ??= clock.now() + call.seconds * 1000;
      const awaits = board.byId.get(run.cardId).run?.awaits;
      rule("waits", !signal.aborted, `${key} still waits, though its run was stopped`);
      rule("waits", awaits, `${key} has its slot, and no answer`);
      const end = this.endOf(call);
      rule("waits", !end || awaits.every(hasEnded), `${key} still waits, though ${end}`);
    }
  }

  /** Why the wait should be over, if it should. */
  endOf({ job, to, endsAt, signal }) {
    const { board, clock } = this.world;
    if (signal.aborted) return "its caller has left";
    if (endsAt <= clock.now()) return "its time is up";
    const unread = board.messages.filter(({ toId, text }) => toId === job.run.cardId && !this.heardBy(job).has(text));
    if (to === undefined) return unread.length > 0 ? "it has a message" : undefined;
    if (!board.byId.has(to)) return "the card that it asked is deleted";
    if (hasEnded(board.byId.get(to))) return "the card that it asked has ended";
    if (unread.some(({ fromId }) => fromId === to)) return "it has its reply";
    return unread.some(({ wantsReply }) => wantsReply) ? "another card asks it something" : undefined;
  }

  judgeAnswer({ job, to, signal }, sent, { message, received, replied }) {
    const { key } = job.briefing.card;
    const own = this.world.board.messages.filter(({ toId }) => toId === job.run.cardId);
    rule("delivery", message?.text === sent, `${key} sent "${sent}", and has the receipt of "${message?.text}"`);
    const senders = received.map(({ text }) => {
      const stored = own.find((each) => each.text === text);
      rule("delivery", stored, `${key} was given "${text}", which is not for it`);
      rule("delivery", !this.heardBy(job).has(text), `${key} was given "${text}" twice`);
      this.heardBy(job).add(text);
      return stored.fromId;
    });
    rule("delivery", !replied || signal.aborted || senders.includes(to), `${key} is told of a reply, and given none`);
  }

  heardBy(job) {
    if (!this.heard.has(job)) this.heard.set(job, new Set(job.briefing.messages?.map(({ text }) => text)));
    return this.heard.get(job);
  }
}
