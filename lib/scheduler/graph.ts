import type { Dependency } from "../board/card";
import { isFlagged } from "../board/flag";
import { type Phase, toleratesFailure } from "../board/phase";
import { atOnce, type Pausable, visitEach } from "../board/pieces";
import { lean, type PagedGraph, type ScheduledCard } from "./facts";
import {
  type CardNode,
  cardsOf,
  isOpen,
  type PhaseNode,
  type Share,
  type SwarmNode,
  standingOf,
  withChildGroups,
} from "./nodes";
import { OutsideLinks } from "./outside-links";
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
  private readonly outside = new OutsideLinks();

  constructor(private readonly common = { looseShare: { busy: 0, lastServed: 0 } as Share, swarms: 0 }) {}

  addSwarms(graphs: PagedGraph[]): void {
    this.adopt(atOnce(this.prepare(graphs)));
  }

  /** Builds these swarms in a graph apart, so that nothing sees a part of them. `adopt` then takes them in. */
  *prepare(graphs: PagedGraph[]): Pausable<Graph> {
    const apart = new Graph(this.common);
    const added: CardNode[][] = [];
    for (const graph of graphs) {
      apart.addPhases(graph, this.swarms.get(graph.swarm.id));
      const cards: CardNode[] = [];
      added.push(cards);
      yield* visitEach(graph.cards, (card) => cards.push(apart.addNode(card)));
      yield;
    }
    for (const graph of graphs) yield* visitEach(graph.dependencies, (link) => apart.link(link.cardId, link.afterId));
    for (const cards of added) {
      yield* rankAll(cards);
      yield* visitEach(cards, (node) => {
        // An array that has grown has room for seventeen, and most cards have few links.
        [node.after, node.dependents] = [node.after.slice(), node.dependents.slice()];
        apart.recount(node);
        apart.touched.clear();
      });
    }
    return apart;
  }

  /** None of its swarms may be here already. */
  adopt(apart: Graph): void {
    for (const [id, swarm] of apart.swarms) this.swarms.set(id, swarm);
    for (const [id, phase] of apart.phases) this.phases.set(id, phase);
    for (const [id, node] of apart.cards) {
      this.cards.set(id, node);
      if (mayMove(node)) this.touched.add(node);
    }
    const awaited = [...(apart.cards.size < this.outside.size ? apart.cards : this.outside).keys()];
    for (const afterId of awaited.filter((id) => apart.cards.has(id)))
      for (const { card } of this.outside.take(afterId)) this.addLink(card.id, afterId);
    for (const afterId of [...apart.outside.keys()])
      for (const { card } of apart.outside.take(afterId)) this.addLink(card.id, afterId);
  }

  removeSwarm(swarm: SwarmNode): void {
    for (const node of cardsOf(swarm)) {
      const { id } = node.card;
      for (const earlier of node.after) if (earlier.swarm !== swarm) this.unlink(id, earlier.card.id);
      for (const waiter of node.dependents.splice(0)) {
        if (waiter.swarm === swarm) continue;
        this.unlink(waiter.card.id, id);
        this.outside.add(waiter, id);
      }
      this.outside.removeAll(node);
      this.cards.delete(id);
    }
    for (const node of this.touched) if (node.swarm === swarm) this.touched.delete(node);
    for (const { phase } of swarm.phases.flatMap(withChildGroups)) this.phases.delete(phase.id);
    this.swarms.delete(swarm.swarm.id);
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

  /** Its terms have changed, and so perhaps how long the paths through it are. */
  editCard(card: ScheduledCard): void {
    const node = this.cards.get(card.id);
    if (!node) return;
    const isRetimed = node.card.expected !== card.expected;
    this.updateCard(card);
    if (!isRetimed) return;
    const cards = cardsOf(node.swarm);
    const before = cards.map(({ rank }) => rank);
    atOnce(rankAll(cards));
    for (const [index, each] of cards.entries()) if (each.rank !== before[index]) this.touched.add(each);
  }

  updatePhase(phase: Phase): void {
    const node = this.phases.get(phase.id);
    if (!node) return;
    node.phase = phase;
    // A card that still waits for others is not due, however its phase stands.
    for (const card of node.cards) if (card.unmet === 0) this.touched.add(card);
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
    if (node) this.outside.remove(node, afterId);
    if (!node || !earlier) return;
    node.after = node.after.filter((other) => other !== earlier);
    earlier.dependents = earlier.dependents.filter((other) => other !== node);
    weigh(node, earlier, -1);
    this.recount(node);
  }

  /** A swarm that is read again keeps its place among the others. */
  private addPhases({ swarm, phases }: PagedGraph, former: SwarmNode | undefined): void {
    const share = former?.share ?? (swarm.loose ? this.common.looseShare : { busy: 0, lastServed: 0 });
    const age = former?.age ?? this.common.swarms++;
    const swarmNode: SwarmNode = { swarm, age, size: 0, phases: [], share, flagged: new Set(), live: 0, busy: 0 };
    this.swarms.set(swarm.id, swarmNode);
    let tier = 0;
    for (const phase of phases) {
      if (phase.barrier) tier++;
      swarmNode.phases.push(this.addPhase(phase, swarmNode, tier));
    }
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
      // Each id that is read is a string of its own, and these two are the same for many cards.
      card: Object.assign(lean(card), { swarmId: home.phase.swarmId, phaseId: home.phase.id }),
      swarm: phase.swarm,
      phase,
      home,
      parent,
      children: [],
      depth: parent ? parent.depth + 1 : 0,
      index: phase.cards.length,
      serial: phase.swarm.size++,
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
      placing: undefined,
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
    if (node && !earlier) this.outside.add(node, afterId);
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

/** A card that is only waiting for its phase or its prerequisites, or that is done, calls for nothing when it is first read. */
function mayMove({ card, phase, parent, unmet }: CardNode): boolean {
  if (card.status === "done" || card.status === "draft") return parent !== undefined;
  if (card.status !== "queued" || card.step !== "work" || phase.swarm.swarm.loose) return true;
  return isOpen(phase) && (unmet === 0 || parent !== undefined);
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
