import type { Dependency } from "../board/card";
import { isFlagged } from "../board/flag";
import { type Phase, toleratesFailure } from "../board/phase";
import { lean, type ScheduledCard, type SwarmGraph } from "./facts";
import {
  type CardNode,
  cardsOf,
  type PhaseNode,
  type Share,
  type SwarmNode,
  standingOf,
  withChildGroups,
} from "./nodes";
import { rankAbove, rankAdded, rankAll } from "./rank";

/**
 * The cards, their links, and the counters that say what each still waits for. It holds every swarm in use that has a
 * card not done, so a prerequisite that it does not know is done. Each card that a change affects goes into `touched`.
 */
export class Graph {
  readonly swarms = new Map<string, SwarmNode>();
  readonly phases = new Map<string, PhaseNode>();
  readonly cards = new Map<string, CardNode>();
  readonly touched = new Set<CardNode>();
  private readonly looseShare: Share = { busy: 0, lastServed: 0 };
  private serial = 0;

  /** Takes several at once, because a loose card may wait for a card of any other swarm. */
  addSwarms(graphs: SwarmGraph[]): void {
    const added = graphs.map((graph) => this.addNodes(graph));
    for (const { dependencies } of graphs) {
      for (const { cardId, afterId } of dependencies) this.link(cardId, afterId);
    }
    for (const cards of added) {
      rankAll(cards);
      for (const node of cards) this.recount(node);
    }
  }

  removeSwarm(node: SwarmNode): void {
    for (const { card } of cardsOf(node)) this.cards.delete(card.id);
    for (const { phase } of node.phases.flatMap(withChildGroups)) this.phases.delete(phase.id);
    this.swarms.delete(node.swarm.id);
  }

  addCards(cards: ScheduledCard[], dependencies: Dependency[]): void {
    if (cards.some(({ id }) => this.cards.has(id))) return;
    const added = cards.map((card) => this.addNode(card));
    for (const { cardId, afterId } of dependencies) this.link(cardId, afterId);
    for (const node of added) {
      for (const raised of rankAdded(node)) this.touched.add(raised);
      this.recount(node);
    }
  }

  updateCard(card: ScheduledCard): void {
    const node = this.cards.get(card.id);
    if (!node) return;
    node.card = lean(card);
    if (isFlagged(card)) node.swarm.flagged.add(node);
    else node.swarm.flagged.delete(node);
    this.recount(node);
    if (node.parent) this.touched.add(node.parent);
    for (const child of node.children) this.touched.add(child);
  }

  updatePhase(phase: Phase): void {
    const node = this.phases.get(phase.id);
    if (!node) return;
    node.phase = phase;
    for (const card of node.cards) this.touched.add(card);
    this.touchChildGroups(node);
  }

  /** Those with no card left to run are passed over. */
  touchChildGroups({ childGroups }: PhaseNode): void {
    for (const { counts, cards } of childGroups)
      if (counts.active > 0) for (const card of cards) this.touched.add(card);
  }

  addLink(cardId: string, afterId: string): void {
    const node = this.cards.get(cardId);
    if (!node || node.after.some(({ card }) => card.id === afterId)) return;
    this.link(cardId, afterId);
    for (const raised of rankAbove(node)) this.touched.add(raised);
    this.recount(node);
  }

  unlink(cardId: string, afterId: string): void {
    const node = this.cards.get(cardId);
    const earlier = node?.after.find(({ card }) => card.id === afterId);
    if (!node || !earlier) return;
    node.after = node.after.filter((other) => other !== earlier);
    earlier.dependents = earlier.dependents.filter((other) => other !== node);
    weigh(node, earlier, -1);
    this.recount(node);
  }

  private addNodes({ swarm, phases, cards }: SwarmGraph): CardNode[] {
    const share = swarm.loose ? this.looseShare : { busy: 0, lastServed: 0 };
    const swarmNode: SwarmNode = { swarm, phases: [], share, flagged: new Set(), live: 0, busy: 0 };
    this.swarms.set(swarm.id, swarmNode);
    let tier = 0;
    for (const phase of phases) {
      if (phase.barrier) tier++;
      swarmNode.phases.push(this.addPhase(phase, swarmNode, tier));
    }
    return cards.map((card) => this.addNode(card));
  }

  private addPhase(phase: Phase, swarm: SwarmNode, tier: number): PhaseNode {
    const counts = { draft: 0, active: 0, asking: 0, lost: 0, done: 0 };
    const node = { phase, swarm, tier, cards: [], counts, turn: 0, childGroups: [], live: 0, busy: 0, moving: 0 };
    this.phases.set(phase.id, node);
    return node;
  }

  private childGroupOf({ parentId, sequence }: ScheduledCard, home: PhaseNode): PhaseNode {
    const id = `${parentId}/${sequence ?? ""}`;
    const known = this.phases.get(id);
    if (known) return known;
    const mode = sequence === null ? "parallel" : "sequential";
    const childGroup = this.addPhase(
      { ...home.phase, id, mode, need: null, onFailure: "continue" },
      home.swarm,
      home.tier,
    );
    home.childGroups.push(childGroup);
    return childGroup;
  }

  /** A node begins as a draft, which counts for nothing, and `recount` then gives it its true standing. */
  private addNode(card: ScheduledCard): CardNode {
    const home = this.phases.get(card.phaseId);
    if (!home) throw new Error(`The scheduler does not know the phase of the card "${card.key}".`);
    const parent = this.cards.get(card.parentId ?? "");
    const phase = parent ? this.childGroupOf(card, home) : home;
    const node: CardNode = {
      card: lean(card),
      swarm: phase.swarm,
      phase,
      home,
      parent,
      children: [],
      depth: parent ? parent.depth + 1 : 0,
      index: phase.cards.length,
      serial: this.serial++,
      after: [],
      dependents: [],
      standing: "draft",
      unmet: 0,
      lostAbove: 0,
      rank: 0,
      live: false,
      liveWithin: 0,
      awaits: null,
      askers: 0,
      runsAs: null,
      hold: undefined,
      resting: false,
      moving: false,
    };
    phase.cards.push(node);
    parent?.children.push(node);
    phase.counts.draft++;
    if (isFlagged(card)) phase.swarm.flagged.add(node);
    this.cards.set(card.id, node);
    return node;
  }

  private link(cardId: string, afterId: string): void {
    const node = this.cards.get(cardId);
    const earlier = this.cards.get(afterId);
    if (!node || !earlier) return;
    node.after.push(earlier);
    earlier.dependents.push(node);
    weigh(node, earlier, 1);
  }

  /** Brings a card's standing up to date, and passes the difference down for as far as it makes one. */
  private recount(start: CardNode): void {
    const pending = [start];
    for (let node = pending.pop(); node; node = pending.pop()) {
      this.touched.add(node);
      const [before, standing] = [node.standing, standingOf(node)];
      if (standing === before) continue;
      const passesDown = [before, standing].some((either) => either === "done" || either === "lost");
      const dependents = passesDown ? node.dependents : [];
      for (const dependent of dependents) weigh(dependent, node, -1);
      node.standing = standing;
      for (const dependent of dependents) {
        weigh(dependent, node, 1);
        pending.push(dependent);
      }
      node.phase.counts[before]--;
      node.phase.counts[standing]++;
      if (node.phase.phase.mode === "sequential") this.moveTurn(node);
    }
  }

  private moveTurn(changed: CardNode): void {
    const { phase, index } = changed;
    const previous = phase.cards[phase.turn];
    if (!hasHadItsTurn(changed)) phase.turn = Math.min(index, phase.turn);
    while (hasHadItsTurn(phase.cards[phase.turn])) phase.turn++;
    for (const node of [previous, phase.cards[phase.turn]]) if (node) this.touched.add(node);
  }
}

/** Adds a prerequisite to a card's counters, or takes it away. */
function weigh(node: CardNode, earlier: CardNode, sign: 1 | -1): void {
  if (earlier.standing !== "done") node.unmet += sign;
  if (earlier.standing === "lost") node.lostAbove += sign;
}

function hasHadItsTurn(node: CardNode | undefined): boolean {
  if (node?.standing === "lost") return toleratesFailure(node.phase.phase);
  return node?.standing === "done" || node?.standing === "draft";
}
