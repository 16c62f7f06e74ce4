import { findProfile } from "../../board/profile";
import { refuseInput } from "../../board/refusal";
import type { Template } from "../../board/template";
import { refuseName } from "../../board/unknown-name";
import { type Call, change, type Handlers } from "../../operations/call";
import { addSwarm } from "../../operations/create-swarm";
import { createOnce } from "../../operations/once";
import { everyPolicy } from "../../operations/project/lookup";
import { forbid, isNarrowed } from "../../operations/rights";
import { swarmResult } from "../../operations/swarm-view";
import { waitForSwarm } from "../../operations/wait";
import { exportPlan } from "../../store/records";
import { BUILT_IN_TEMPLATES, fillBuiltIn, fillSaved, isLed } from "./templates";

export const templateHandlers = {
  listTemplates: (_, call) => ({ templates: templatesFor(call) }),

  fillTemplate({ name, ...filling }, call) {
    if (isBuiltIn(name) && isLed(name)) requireLeader(filling.profile, call);
    const saved = call.actor.role === "owner" ? call.store.templates.find(name) : undefined;
    const plan = fillBuiltIn(name, filling) ?? (saved && fillSaved(name, saved.plan, filling));
    return { plan: plan ?? refuseName("template", name, templatesFor(call)) };
  },

  saveTemplate: ({ name, swarm: id, description: written }, call) =>
    change(call, (tx) => {
      if (isBuiltIn(name)) refuseInput(`"${name}" is a built-in template. Choose another name.`);
      const { board: _board, dir: _dir, ...plan } = exportPlan(id, tx.store);
      const description = written ?? plan.title ?? "";
      const replaced = tx.store.templates.find(name) !== undefined;
      // A plain directory was that swarm's lot, and where the template is used there may be a repository.
      tx.write.templates.save({
        name,
        description,
        plan: { ...plan, workspace: plan.workspace === "worktree" ? "worktree" : undefined },
      });
      tx.record("template.saved", null, null, { name });
      return { name, description, builtIn: false, items: null, replaced };
    }),

  deleteTemplate: ({ name }, call) =>
    change(call, (tx) => {
      if (isBuiltIn(name)) refuseInput(`"${name}" is built in, so it cannot be deleted.`);
      if (!tx.write.templates.remove(name)) refuseName("template", name, templatesFor(call));
      tx.record("template.deleted", null, null, { name });
      return {};
    }),

  getSwarmPlan({ id }, call) {
    if (isNarrowed(call.scope) && call.scope.profiles)
      forbid("A plan holds every card, and this token is limited to some profiles.");
    return { plan: exportPlan(id, call.store) };
  },

  async rerunSwarm({ id: original, draft = false, wait, idempotencyKey }, call) {
    const id = await createOnce(call, idempotencyKey, ["rerunSwarm", original, draft], (tx, begin) => {
      const { inputs } = tx.store.swarms.get(original);
      return addSwarm(tx, begin, { plan: exportPlan(original, tx.store), draft }, call, inputs);
    });
    await waitForSwarm(id, wait, call);
    return swarmResult(id, call);
  },
} satisfies Partial<Handlers>;

/** Without the tool, the leader would quietly do all the work itself. */
function requireLeader(name: string | undefined, call: Call): void {
  call.config.fresh();
  // Where the plan will run is not known yet, so any profile of that name will do.
  const named = everyPolicy(call).flatMap((policy) => findProfile(policy, name ?? null) ?? []);
  if (named.length === 0 || named.some(({ kind, tools }) => kind !== "model" || tools.includes("delegate"))) return;
  refuseInput(`The profile "${name}" cannot lead. Add "delegate" to its "tools", or choose another.`);
}

/** A saved one may hold the owner's commands. */
function templatesFor({ store, actor }: Call): Template[] {
  const saved = actor.role === "owner" ? store.templates.all() : [];
  return [...BUILT_IN_TEMPLATES, ...saved.map((template) => ({ ...template, builtIn: false, items: null }))];
}

function isBuiltIn(name: string): boolean {
  return BUILT_IN_TEMPLATES.some((template) => template.name === name);
}
