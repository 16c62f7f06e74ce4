import { hasEnded, permitCard } from "../board/card";
import { profileFor } from "../board/profile";
import { isResting } from "../board/profile-health";
import { refuse } from "../board/refusal";
import { adoptPolicy } from "../board/swarm";
import { policyWith } from "../config/project/merge";
import { budgetHandlers } from "./budgets";
import { change, type Handlers } from "./call";
import { changeCard } from "./cards";
import { listenersOf } from "./fan-out/family";
import { requireNoNewWriter } from "./new-writers";
import { projectInForce } from "./project/lookup";
import { policyIn, requireWorkers } from "./staffing";
import { changeSwarm } from "./swarms";
import { profilesFor, takeUpProfile } from "./take-up-config";

/** What a person does for agents at work. */
export const agentHandlers = {
  ...budgetHandlers,

  async steerCard({ id, text }, call) {
    const detail = await changeCard(id, call, (tx, card) => {
      if (hasEnded(card.status)) refuse(`The card "${card.key}" is ${card.status}, so nobody would read this.`);
      const profile = profileFor(card, policyIn(tx.store.swarms.get(card.swarmId), call));
      if (card.status === "running" && profile?.kind === "command") {
        refuse(`The card "${card.key}" runs a command, which cannot be steered. Cancel it to stop it.`);
      }
      for (const reader of [card, ...listenersOf(card, tx.store)]) tx.addFeedback(reader.id, text);
      tx.record("card.steered", card.swarmId, id, { key: card.key });
    });
    for (const reader of [{ id }, ...listenersOf(call.store.cards.get(id), call.store)])
      call.dispatcher.supervisor.steer(reader.id);
    return detail;
  },

  permitCard: ({ id, allow, action: seen }, call) =>
    changeCard(id, call, (tx, card) => {
      const runWaits = call.dispatcher.supervisor.jobOf(id) !== undefined;
      const action = card.detail ?? "";
      tx.changeCard(permitCard(card, allow, runWaits));
      if (seen !== undefined && seen !== action)
        refuse(`The card "${card.key}" now asks for something else: ${action}`);
      tx.write.permissions.insert({ cardId: id, action, allowed: allow });
      if (!runWaits)
        tx.addFeedback(id, `You asked for permission, and it was ${allow ? "given" : "denied"}: ${action}`);
    }),

  adoptConfig({ id }, call) {
    const config = call.config.fresh();
    if (call.config.faults.length > 0) refuse(`The config is faulty. Mend it first.\n${call.config.faults.join("\n")}`);
    return changeSwarm(id, call, (tx, swarm) => {
      const policy = policyWith(config, projectInForce(swarm, call));
      const undone = tx.store.cards.ofSwarm(id).filter(({ status }) => status !== "done");
      requireNoNewWriter(swarm, policyIn(swarm, call), policy, profilesFor(undone, policy));
      requireWorkers(
        undone.filter(({ status }) => status !== "draft" && !hasEnded(status)),
        policy,
      );
      tx.changeSwarm(adoptPolicy(swarm, tx.write.policies.save(policy)));
    });
  },

  wakeProfile({ name }, call) {
    call.config.fresh();
    return change(call, (tx) => {
      if (!isResting(tx.store.streaks.find(name))) refuse(`No profile "${name}" is resting.`);
      const held = [...call.dispatcher.scheduler.graph.cards.values()].filter(
        ({ card }) => card.status === "queued" && card.profile === name,
      );
      for (const swarmId of new Set(held.map(({ card }) => card.swarmId))) takeUpProfile(tx, swarmId, name, call);
      tx.setStreak(name, undefined);
      return {};
    });
  },
} satisfies Partial<Handlers>;
