import { setImmediate as nextTurn } from "node:timers/promises";
import prettyMs from "pretty-ms";
import type { TemporalConfig } from "../board/config";
import type { Actor } from "../board/event";
import { DEFAULTS } from "../board/limits";
import { findProfile, profileFor } from "../board/profile";
import { messageOf, Refusal } from "../board/refusal";
import type { Outcome, Run } from "../board/run";
import { STEPS } from "../board/steps";
import type { LiveConfig } from "../config/live-config";
import type { CheckIn, LiveFleet } from "../operations/live-fleet";
import type { Job } from "../runners/runner";
import type { CardNode } from "../scheduler/nodes";
import type { Work } from "../store/group-commit";
import type { Store } from "../store/store";
import { type Clock, pause, withTimeout } from "../system/clock";
import type { Home } from "../system/home";
import { unlessAborted } from "../system/unless-aborted";
import { Deliveries } from "./deliveries";
import { Link } from "./link";
import { type Demand, Roster, type RosterOptions } from "./roster";
import { namespaceOf } from "./temporal/connection";
import { missingSdk } from "./temporal/sdk";
import { Sender } from "./temporal/sender";

interface FleetOptions extends Pick<RosterOptions, "isWaiting"> {
  store: Store;
  home: Home;
  clock: Clock;
  config: LiveConfig;
  env: NodeJS.ProcessEnv;
  /** A background host has a new port each time, so no machine finds it. */
  isReachable: boolean;
  change<Result>(actor: Actor, work: Work<Result>): Promise<Result>;
  stop(run: Run, outcome: Outcome): void;
}

interface Summons {
  token: string;
  claimed: AbortController;
}

/** A run that no machine has claimed after this many heartbeats' time gives its worker slot to another. */
export const PATIENT_BEATS = 2;
/** Temporal may have been down, or have lost the run. Sending it again is harmless. */
const SEND_AGAIN_MS = 2000;

const NO_TEMPORAL = 'The board\'s config names no Temporal server. Add "temporal: { address: HOST:PORT }" to it.';
const NO_SERVER = "It runs on another machine, and machines reach only `muster serve`. Start that.";

/**
 * Brings runs and machines together. Temporal carries only a run's id to some machine of its queue. That one claims the
 * run here, and from then on the two talk over a link, whatever becomes of Temporal.
 */
export class Fleet implements LiveFleet {
  readonly roster: Roster;
  private readonly sender: Sender;
  private readonly deliveries: Deliveries;
  private readonly summonses = new Map<string, Summons>();
  private readonly links = new Map<string, Link>();

  constructor(private readonly options: FleetOptions) {
    this.roster = new Roster({ ...options, onChange: (machine, how) => this.announce(machine, how) });
    this.sender = new Sender(options.home, options.env);
    this.deliveries = new Deliveries({
      clock: options.clock,
      rooms: (demand) => this.roster.rooms(demand),
      send: (runIds, { queue }) => this.send(runIds, queue),
    });
    // Before any request is heard, or a machine would be told that its run is over.
    for (const run of options.isReachable ? options.store.runs.live().filter(staysWithMachine) : []) {
      this.roster.setAside(run);
      this.connect(run, run.machine ?? "");
    }
  }

  machines() {
    return this.roster.list();
  }

  missingSdk(): string | undefined {
    return missingSdk(this.options.home);
  }

  /** A host would only take the machine for silent, and so throw away a result that it keeps for the next server. */
  leavesToServer(run: Run): boolean {
    return !this.options.isReachable && staysWithMachine(run);
  }

  obstacleTo(node: CardNode): string | undefined {
    const demand = this.demandOf(node);
    if (!demand) return undefined;
    const absence = this.absence(demand);
    // A merge needs a machine only if there is something new to check, so it starts and finds out. But it does wait for
    // room, or it would hold the turn to merge against the very runs whose places it needs.
    if (absence) return node.card.step === "merge" ? undefined : absence;
    return this.roster.crowding(demand);
  }

  checkIn(machine: CheckIn) {
    const settings = this.settings();
    if (!settings) throw new Refusal("wrong_state", NO_TEMPORAL);
    this.roster.checkIn(machine, this.heartbeat());
    return { namespace: namespaceOf(settings), heartbeat: this.heartbeat() };
  }

  /** Has Temporal deliver the run until a machine claims it. Gives the outcome of a run that none does. */
  async summon(job: Job, demand: Demand): Promise<Link | Outcome> {
    const { run, signal } = job;
    const known = this.links.get(run.id);
    if (known) return known;
    const { queue } = demand;
    const fault = this.settings() ? this.missingSdk() : NO_TEMPORAL;
    if (fault) return { kind: "blocked", on: "attention", question: `${fault} Then retry.` };

    const { clock } = this.options;
    const claimed = new AbortController();
    const timeoutMs = this.patienceMs();
    const unclaimed = `No worker of the queue "${queue}" took it within ${prettyMs(timeoutMs, { verbose: true })}. Check that they use the board's Temporal server.`;
    let [absence, trouble]: (string | undefined)[] = [];
    this.summonses.set(run.id, { token: job.api.token, claimed });
    await withTimeout(clock, timeoutMs, [signal, claimed.signal], async (over) => {
      const send = await unlessAborted(this.deliveries.join(run.id, demand, over), over);
      while (send && !over.aborted) {
        absence = this.absence(demand);
        if (absence) break;
        trouble = await unlessAborted(send(), over).then(() => undefined, messageOf);
        if (over.aborted) break;
        if (trouble) job.report(trouble);
        await pause(clock, SEND_AGAIN_MS, over);
      }
    });
    this.summonses.delete(run.id);
    const link = this.links.get(run.id);
    if (link) return link;
    return { kind: "deferred", reason: absence ?? trouble ?? unclaimed, until: clock.now() };
  }

  async claim(run: Run, machineId: string, actor: Actor) {
    const machine = this.roster.find(machineId);
    const summons = this.summonses.get(run.id);
    const taken = new Refusal("wrong_state", "This run has been claimed already, or is over.");
    if (!summons) throw taken;
    if (!machine || machine.queue !== run.profile.queue) {
      throw new Refusal(
        "forbidden",
        `Only a machine that has checked in for the queue "${run.profile.queue}" may claim this run.`,
      );
    }
    const placed = await this.options.change(
      actor,
      (tx) => this.summonses.has(run.id) && tx.placeRun(run, machine.name),
    );
    if (!placed || !this.summonses.has(run.id)) throw taken;
    this.roster.assign(run, machineId);
    const link = this.connect(run, machine.name);
    summons.claimed.abort();
    // The run gives its first order within this turn, unless it has to ask git, and that saves the machine a request.
    await nextTurn();
    return { token: summons.token, heartbeat: link.heartbeat, orders: link.unseen() };
  }

  linkOf(run: Run, machineId?: string): Link | undefined {
    const link = this.links.get(run.id);
    if (machineId) this.roster.assign(run, machineId);
    return link?.isClosed ? undefined : link;
  }

  /** Only once the run's end is on disk, since the machine then forgets its result. */
  dismiss({ id }: Run): void {
    this.links.get(id)?.close();
    this.links.delete(id);
  }

  close(): void {
    for (const link of this.links.values()) link.leave();
    this.roster.close();
    this.sender.close();
  }

  /** What the card's next step asks of a machine, if anything. */
  private demandOf({ card: next, swarm: { swarm } }: CardNode): Demand | undefined {
    const { policies, cards } = this.options.store;
    const policy = policies.get(swarm.policyId);
    if (!policy?.profiles.some(({ queue }) => queue)) return undefined;
    // The scheduler knows only the profile of the next step's worker, and a check or a merge has none.
    const card = next.step === "work" ? undefined : cards.get(next.id);
    const onlyChecks = card && STEPS[next.step].by === "server";
    const profile = onlyChecks ? profileFor(card, policy) : findProfile(policy, next.profile);
    if (profile?.queue === undefined || (onlyChecks && profile.check === null)) return undefined;
    return { queue: profile.queue, profile: (card ?? next).profile, board: swarm.board };
  }

  private async send(runIds: string[], queue: string): Promise<void> {
    const settings = this.settings();
    if (settings) await this.sender.send({ runIds, queue, lifeMs: this.patienceMs() }, settings);
  }

  private absence(demand: Demand): string | undefined {
    if (!this.settings()) return NO_TEMPORAL;
    return this.options.isReachable ? this.roster.absence(demand) : NO_SERVER;
  }

  private connect(run: Run, machine: string): Link {
    const link = new Link(machine, this.heartbeat(), this.options.clock, () => {
      const silence = prettyMs(link.heartbeat * 1000, { verbose: true });
      this.options.stop(run, { kind: "interrupted", reason: `Its machine, ${machine}, was silent for ${silence}.` });
      link.close();
    });
    this.links.set(run.id, link);
    return link;
  }

  /** The commit also gives the dispatcher a turn, in which it finds the new capacity. */
  private announce(
    { name, queue, capacity, actor, state }: CheckIn,
    how: Parameters<RosterOptions["onChange"]>[1],
  ): void {
    const type = how === "joined" ? "machine.joined" : "machine.left";
    const data = { name, queue, capacity, ...(how !== "joined" && { how: how === "changed" ? state : how }) };
    this.options.change(actor, (tx) => tx.record(type, null, null, data)).catch(() => {});
  }

  private settings(): TemporalConfig | undefined {
    return this.options.config.current.temporal;
  }

  private patienceMs(): number {
    return this.heartbeat() * PATIENT_BEATS * 1000;
  }

  private heartbeat(): number {
    return this.settings()?.heartbeat ?? DEFAULTS.heartbeat;
  }
}

/** Whether a server that starts takes the run up where it is. Setting up and merging are simply done again. */
export function staysWithMachine({ machine, stage }: Run): boolean {
  return machine !== null && stage !== "setup" && stage !== "merging";
}
