import type { Actor } from "../../board/event";
import { EXPERIMENT_BOARD, type Experiment } from "../../board/experiment";
import type { Plan } from "../../board/plan";
import type { SandboxSetting } from "../../board/sandbox";
import type { SwarmStatus } from "../../board/swarm";
import { changeAndBegin } from "../../operations/begin";
import type { Services } from "../../operations/call";
import { planContext } from "../../operations/check-request";
import { hasComeToRest } from "../../operations/wait";
import { checkPlan } from "../../plan/check-plan";
import { recordsOf } from "../../plan/records";
import { found } from "../../store/found";
import { withTimeout } from "../../system/clock";
import { watchForHands } from "./disturbance";
import { cancelRest, changeExperiment } from "./status";

/**
 * Runs the swarms of one trial under the experiment's frozen policy. It gives up if the experiment is stopped, the server
 * stops, or somebody has a hand in one of them.
 */
export class TrialRunner {
  readonly signal: AbortSignal;
  readonly close: () => void;
  /** What somebody did to the trial, in a sentence. */
  disturbance: string | undefined;
  private readonly actor: Actor;
  private readonly swarmIds = new Set<string>();

  constructor(
    readonly experiment: Experiment,
    readonly services: Services,
    private readonly stop: AbortSignal,
  ) {
    const { dispatcher, store } = services;
    const givenUp = new AbortController();
    const isRunning = () =>
      store.experiments.states().some(({ id, status }) => id === experiment.id && status === "running");
    const deedByHand = watchForHands(this.swarmIds, store);
    this.close = dispatcher.changed.listen(() => {
      if (givenUp.signal.aborted) return;
      const isWanted = isRunning();
      if (isWanted) this.disturbance = deedByHand();
      if (!isWanted || this.disturbance) givenUp.abort();
    });
    this.signal = AbortSignal.any([stop, givenUp.signal]);
    this.actor = { role: "experiment", name: experiment.id };
  }

  /** Returns the id of the swarm. */
  async start(plan: Plan, loose = false): Promise<string> {
    const { experiment, services, actor, signal } = this;
    signal.throwIfAborted();
    const swarmId = await changeAndBegin({ ...services, actor, signal }, (tx, begin) => {
      const { store } = tx;
      const policy = found(store.policies.get(experiment.policyId), "policy", experiment.policyId);
      const context = { ...planContext(services), policy, projectAt: undefined };
      const planned = recordsOf(checkPlan({ ...plan, board: EXPERIMENT_BOARD }, context), "queued", tx);
      const records = { ...planned, swarm: { ...planned.swarm, loose } };
      // Failing is a result here, and must not keep a profile from its later trials.
      const profiles = new Set(records.cards.map(({ profile }) => profile));
      for (const streak of store.streaks.all())
        if (profiles.has(streak.profile)) tx.setStreak(streak.profile, undefined);
      begin(records, policy);
      changeExperiment(tx, experiment.id, { swarmId: records.swarm.id });
      return records.swarm.id;
    });
    this.swarmIds.add(swarmId);
    return swarmId;
  }

  /** Gives the swarm's status when it has come to rest, or when the time is up. */
  async watch(swarmId: string, seconds: number): Promise<SwarmStatus> {
    const { dispatcher, clock, store } = this.services;
    const isOver = () => hasComeToRest(swarmId, this.services);
    await withTimeout(clock, seconds * 1000, [this.signal], (signal) => dispatcher.changed.until(isOver, signal));
    this.signal.throwIfAborted();
    return store.swarms.get(swarmId).status;
  }

  /** Cancels what is left of a swarm, and waits until its processes are gone. */
  async clear(swarmId: string): Promise<void> {
    const { dispatcher } = this.services;
    await dispatcher.change(this.actor, (tx) => cancelRest(tx, swarmId));
    await dispatcher.changed.until(() => hasComeToRest(swarmId, this.services), this.stop);
    this.stop.throwIfAborted();
  }

  async clearAll(): Promise<void> {
    for (const swarmId of this.swarmIds) await this.clear(swarmId);
  }

  /** Runs one of the experiment's own commands as a loose card. Gives its error, if it fails. */
  async run(title: string, command: string, dir: string, sandbox?: SandboxSetting): Promise<string | undefined> {
    const { timeout } = this.experiment.design;
    const phases = [{ onFailure: "continue" as const, cards: [{ title, run: command, timeout }] }];
    const swarmId = await this.start({ dir, workspace: "dir", sandbox, phases }, true);
    await this.watch(swarmId, timeout * 2);
    await this.clear(swarmId);
    const [card] = this.services.store.cards.ofSwarm(swarmId);
    return card?.status === "done" ? undefined : (card?.detail ?? "It was cancelled.");
  }
}
