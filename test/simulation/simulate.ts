import { Dice } from "./dice";
import { Moves, resultOf } from "./moves";
import { isDone, isLost } from "./order";
import { randomConfig } from "./plans";
import { rule, waitsForOwner } from "./rules";
import { World } from "./world";

const STEPS = { least: 20, most: 50 };
const PAUSES = [1, 1, 2, 10, 40, 700, 4000];
/** Far more than the longest plan needs. */
const MOST_ROUNDS = 400;

/** Plays one seed to its end, and throws if a rule is broken. `log` is told of each move. Gives what the seed covered. */
export async function simulate(seed, stage, log = () => {}) {
  const [dice, world] = [new Dice(seed), new World(stage)];
  const moves = new Moves(world, dice, log);
  const stopCatching = world.catchStrayErrors();
  try {
    world.configure(randomConfig(dice, 0));
    world.boot();
    moves.submit();
    for (let steps = dice.between(STEPS.least, STEPS.most); steps > 0; steps--) {
      await world.rest();
      log(describe(world.board));
      if (dice.chance(0.1)) await pass(dice.pick(PAUSES), world, log);
      else dice.several(1, dice.pick([1, 1, 4]), () => moves.play());
    }
    log("Faults stop.");
    Object.assign(world, { failingCommits: 0, stubborn: false });
    await runDown(world, log);
    await seeToEverything(world, moves, log);
    return { cards: world.board.cards.length, events: world.referee.lastEventId };
  } finally {
    world.kill();
    stopCatching();
  }
}

/** With sound workers and no person, all comes to rest. */
async function runDown(world, log) {
  for (let round = 0; ; round++) {
    rule("bounds", round < MOST_ROUNDS, "the board never settles");
    await world.rest();
    log(describe(world.board));
    const working = world.hands.filter(({ job }) => job.signal.aborted || !job.children.isWaiting());
    const pausing = world.board.cards.some(({ notBefore }) => notBefore > world.clock.now());
    for (const hand of working) hand.end(resultOf(hand));
    if (working.length > 0) continue;
    if (!pausing && !world.talk.isTimed()) break;
    await pass(1000, world, log);
  }
  // A parent may wait for a child, or for files, that a person holds up. No other run may be left.
  for (const { card, awaits } of world.board.runs) {
    const isSettled = card.swarm.status !== "running" || waitsForOwner(card.swarm, world.board);
    rule("bounds", awaits && isSettled, `${card.key} never ends`);
  }
}

/** A person who does all that the board asks for gets every swarm done. */
async function seeToEverything(world, moves, log) {
  // A cancelled swarm is revived by a retry, and so stays cancelled if it has nothing to retry.
  const isOver = ({ status, phases }) =>
    status === "cancelled" ? phases.every(({ cards }) => cards.every(isDone)) : status === "done" || status === "draft";
  for (let round = 0; !world.board.swarms.every(isOver); round++) {
    rule("bounds", round < 40, "a swarm cannot be finished");
    for (const [subject, operation, input] of remediesFor(world.board)) await moves.on(subject, operation, input);
    await runDown(world, log);
  }
  for (const card of world.board.swarms
    .filter(({ status }) => status === "done")
    .flatMap(({ phases }) => phases.flatMap(({ cards }) => cards))) {
    const excused = isLost(card) && (card.phase.onFailure === "continue" || card.phase.need !== null);
    rule(
      "reasons",
      isDone(card) || excused || card.status === "draft",
      `${card.key} is ${card.status} in a done swarm`,
    );
  }
}

function* remediesFor({ swarms, phases, cards, resting }) {
  const verbs = {
    draft: "queueCard",
    failed: "retryCard",
    cancelled: "retryCard",
    blocked: "retryCard",
    review: "approveCard",
  };
  for (const swarm of swarms) {
    for (const phase of swarm.status === "draft" ? swarm.phases : []) {
      yield phase.cards.length === 0 ? [phase, "deletePhase"] : [phase, "editPhase", { unset: ["need"] }];
    }
    if (swarm.status === "draft") yield [swarm, "startSwarm"];
    if (swarm.status === "paused") yield [swarm, "resumeSwarm"];
  }
  for (const phase of phases) if (phase.approve && phase.approvedAt === null) yield [phase, "approvePhase"];
  for (const card of cards) {
    // No retry mends a list that is missing, or lets one past the bound.
    const hasList = card.children.length > 0 && card.after.some(({ key }) => card.each === `${key}.files`);
    if (card.each && card.status === "failed" && !hasList) yield [card, "markCardDone"];
    else if (card.each && card.status === "blocked") yield [card, "answerCard", { text: "All of them." }];
    else if (verbs[card.status]) yield [card, verbs[card.status]];
  }
  // A child whose parent has ended cannot be retried.
  for (const card of cards.filter(({ parent }) => !parent)) {
    for (const child of card.after.filter(({ parent }) => parent)) yield [card, "unlinkCard", { after: child.id }];
  }
  for (const name of resting) yield [{}, "wakeProfile", { name }];
}

function pass(seconds, world, log) {
  log(`${seconds} s pass`);
  return world.pass(seconds);
}

function describe({ swarms }) {
  const ofCard = ({ key, status, run }) => `${key}:${status}${run?.awaits ? "(waiting)" : ""}`;
  return swarms.map(({ status, cards }) => `    [${status}] ${cards.map(ofCard).join(" ")}`).join("\n");
}
