import { findProfile } from "../../board/profile";
import { refuseInput } from "../../board/refusal";
import type { SavedTemplate, Template } from "../../board/template";
import { refuseName } from "../../board/unknown-name";
import { type Call, change, type Handlers } from "../../operations/call";
import { addSwarm } from "../../operations/create-swarm";
import { createOnce } from "../../operations/once";
import { everyPolicy } from "../../operations/project/lookup";
import { forbid, isNarrowed } from "../../operations/rights";
import { swarmResult } from "../../operations/swarm-view";
import { keepInTrash } from "../../operations/trash";
import { exportPlan } from "../../store/records";
import type { Transaction } from "../../store/transaction";
import { reuseOf, templateOf, warnOfTemplate } from "./reuse";
import { shapeOf } from "./shape";
import { BUILT_IN_TEMPLATES, fillBuiltIn, fillSaved, isLed } from "./templates";

export const templateHandlers = {
  listTemplates: (_, call) => ({ templates: templatesFor(call) }),

  fillTemplate({ name, ...filling }, call) {
    if (isBuiltIn(name) && isLed(name)) requireLeader(filling.profile, call);
    const saved = call.actor.role === "owner" ? call.store.templates.find(name) : undefined;
    const plan = fillBuiltIn(name, filling) ?? (saved && fillSaved(name, saved.plan, filling));
    return { plan: plan ?? refuseName("template", name, templatesFor(call)) };
  },

  saveTemplate: ({ name, swarm: id, description: written, all = false }, call) =>
    change(call, (tx) => {
      if (isBuiltIn(name)) refuseInput(`"${name}" is a built-in template. Choose another name.`);
      const swarm = tx.store.swarms.get(id);
      const { plan, warnings } = reuseOf(id, all, tx.store);
      warnings.push(...warnOfTemplate(swarm, tx.store));
      const description = written ?? plan.title ?? "";
      const template = { name, description, plan: templateOf(plan, swarm) };
      return { ...viewOf(template), replaced: putTemplate(tx, template), warnings };
    }),

  deleteTemplate: ({ name }, call) =>
    change(call, (tx) => {
      if (isBuiltIn(name)) refuseInput(`"${name}" is built in, so it cannot be deleted.`);
      const template = tx.store.templates.find(name) ?? refuseName("template", name, templatesFor(call));
      keepInTrash(tx, { kind: "template", template }, { name });
      tx.write.templates.remove(name);
      tx.record("template.deleted", null, null, { name });
      return {};
    }),

  getSwarmPlan({ id }, call) {
    if (isNarrowed(call.scope) && call.scope.profiles)
      forbid("A plan holds every card, and this token is limited to some profiles.");
    return { plan: exportPlan(id, call.store) };
  },

  previewReuse({ id, all = false, template }, { store }) {
    const { leftOut, warnings } = reuseOf(id, all, store);
    return { leftOut, warnings: [...warnings, ...(template ? warnOfTemplate(store.swarms.get(id), store) : [])] };
  },

  async rerunSwarm({ id: original, draft = false, all = false, wait, idempotencyKey }, call) {
    const asked = ["rerunSwarm", original, draft, ...(all ? [all] : [])];
    const id = await createOnce(call, idempotencyKey, asked, (tx, begin) => {
      const { inputs, lineage } = tx.store.swarms.get(original);
      const { plan, warnings } = reuseOf(original, all, tx.store);
      return addSwarm(tx, begin, { plan, draft }, call, (swarm) => ({
        ...swarm,
        inputs,
        warnings: [...swarm.warnings, ...warnings],
        // Its plan names the workspace that the first one was given, whether or not anybody asked for that.
        lineage: swarm.lineage && { ...swarm.lineage, inPlace: lineage?.inPlace },
      }));
    });
    return swarmResult(id, call, { wait });
  },
} satisfies Partial<Handlers>;

/** Returns whether it took the place of another, which goes to the trash. */
export function putTemplate(tx: Transaction, template: SavedTemplate): boolean {
  const { name } = template;
  const earlier = tx.store.templates.find(name);
  if (earlier) keepInTrash(tx, { kind: "template", template: earlier }, { name, replaced: true });
  tx.write.templates.save(template);
  tx.record("template.saved", null, null, { name });
  return earlier !== undefined;
}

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
  return [...BUILT_IN_TEMPLATES, ...saved.map(viewOf)];
}

function viewOf({ name, description, plan }: SavedTemplate): Template {
  return { name, description, builtIn: false, items: null, shape: shapeOf(plan) };
}

function isBuiltIn(name: string): boolean {
  return BUILT_IN_TEMPLATES.some((template) => template.name === name);
}
