/* What the manual says of order and limits, written again over plain rows. It shares no code with the scheduler. */

export const isDone = ({ status }) => status === "done";
export const hasEnded = ({ status }) => ["done", "failed", "cancelled"].includes(status);
export const isOpen = ({ openedAt }) => openedAt !== null;
export const fansOut = ({ each, bestOf }) => each !== null || bestOf !== null;
const isGoing = ({ status }) => !["draft", "paused", "cancelled"].includes(status);

export function isLost(card) {
  return card.status === "queued" ? card.after.some(isLost) : card.status === "failed" || card.status === "cancelled";
}

export function isComplete(phase) {
  const { cards, onFailure, need, swarm } = phase;
  const isOver = (card) => isDone(card) || isLost(card) || card.status === "draft";
  const excused =
    !cards.some(isLost) || onFailure === "continue" || (need !== null && cards.filter(isDone).length >= need);
  return (
    isOpen(phase) && cards.every(isOver) && excused && !swarm.cards.some((card) => card.phase === phase && card.run)
  );
}

export function mayOpen(phase) {
  const { swarm, barrier, approve, approvedAt } = phase;
  const earlier = swarm.phases.slice(0, swarm.phases.indexOf(phase));
  const started = swarm.status !== "draft" && swarm.status !== "cancelled";
  return started && earlier.every(barrier ? isComplete : isOpen) && (!approve || approvedAt !== null);
}

/** The cards that run one at a time with this one, itself included, in order. */
function sequenceOf({ parent, phase, sequence }) {
  if (parent) return sequence === null ? [] : parent.children.filter((child) => child.sequence === sequence);
  return phase.mode === "sequential" ? phase.cards : [];
}

/** Why order forbids the card to start, if it does. A run that got its slot in the same commit may have come after it. */
export function objectionOfOrder(card, hadItsSlot = () => true) {
  const { swarm, phase, parent, after } = card;
  if (!isGoing(swarm)) return `its swarm is ${swarm.status}`;
  if (!isOpen(phase)) return "its phase is not open";
  if (!after.every(isDone)) return "a card that it comes after is not done";
  if (card.role !== null && parent.status !== "running") return "its parent is not running";
  const sequence = sequenceOf(card);
  const tolerant = parent || phase.onFailure === "continue" || phase.need !== null;
  const hadItsTurn = (other) => isDone(other) || other.status === "draft" || (tolerant && isLost(other));
  const atWork = card.step === "work";
  const followed = (other) => other.role !== null && other.parent === card && !hadItsSlot(other);
  const isInTheWay = (other) =>
    other !== card && other.run && !followed(other) && (atWork || (!other.run.awaits && hadItsSlot(other)));
  if (atWork && !sequence.slice(0, Math.max(0, sequence.indexOf(card))).every(hadItsTurn))
    return "its turn has not come";
  // In a phase's sequence, what a card has delegated must be over too.
  const company = parent || sequence.length === 0 ? sequence : swarm.cards.filter((other) => other.phase === phase);
  if (company.some(isInTheWay)) return "another card of its sequence runs";
  if (phase.mode !== "sequential") return undefined;
  const running = swarm.cards.filter((other) => other.phase === phase && other !== card && other.run);
  const intrudes = running.some(isInTheWay) && running.every((other) => eldestOf(other) !== eldestOf(card));
  return intrudes ? "the turn in its phase is another family's" : undefined;
}

function eldestOf(card) {
  return card.parent ? eldestOf(card.parent) : card;
}

/** The profile that does the card's next step. */
export function workerOf(card) {
  const { step, profile, review } = card;
  return step === "work" && !fansOut(card) ? profile : step === "review" ? review : null;
}

/** Which limit the other runs leave no room under, if any. A run at its check may or may not count as its profile's. */
export function fullLimit(card, { runs }, config, countChecks) {
  const others = runs.filter((run) => run.card !== card && !run.awaits);
  const profile = workerOf(card);
  const isWorker = (run) => run.profile === profile && (countChecks || run.stage !== "checking");
  const limits = {
    server: [config.limits.workers, others],
    swarm: [card.swarm.workers, others.filter((run) => run.card.swarm === card.swarm)],
    phase: [card.phase.workers, others.filter((run) => run.card.phase === card.phase)],
    profile: [config.profiles[profile]?.workers, others.filter(isWorker)],
  };
  return Object.keys(limits).find((scope) => limits[scope][0] && limits[scope][1].length >= limits[scope][0]);
}

/** The other cards that own one of its files. Plans here name whole files. Only one candidate's will be kept. */
export function rivalsOf(card, { cards }) {
  if (!card.owns || card.each !== null) return [];
  const isShared = ({ loose, workspace }) => !loose && workspace === "dir";
  const isNear = ({ swarm }) => swarm === card.swarm || (isShared(swarm) && isShared(card.swarm));
  const eldest = eldestOf(card);
  const sideOf = (each) => (each.parent && each.parent !== eldest ? sideOf(each.parent) : each);
  const isOpponent = (other) => eldest.bestOf !== null && eldestOf(other) === eldest && sideOf(other) !== sideOf(card);
  const isExempt = (other) => other.each !== null || isOpponent(other);
  return cards.filter(
    (other) =>
      other !== card && isNear(other) && !isExempt(other) && card.owns.some((file) => other.owns?.includes(file)),
  );
}

/** The other cards that are resolving a conflict with the branch that this one must resolve its own with. */
export function resolversBeside(card) {
  if (card.conflict !== "sent_back" || card.step !== "work") return [];
  const isResolving = ({ conflict, run }) => conflict === "sent_back" && run && !run.awaits;
  const targetOf = ({ role, parent }) => (role === null ? parent : undefined);
  return card.swarm.cards.filter((other) => other !== card && targetOf(other) === targetOf(card) && isResolving(other));
}
