import type { Plan } from "../board/plan";
import { findProfile } from "../board/profile";
import { Refusal } from "../board/refusal";
import type { Template } from "../board/template";
import { noSuch } from "../board/words";
import { policyOf } from "../config/policy";
import { planOf } from "../plan/export";
import { BUILT_IN_TEMPLATES, fillBuiltIn, fillSaved, isLed } from "../plan/templates";
import { readRecords } from "../store/records";
import type { Store } from "../store/store";
import { changeAndBegin } from "./begin";
import { type Call, change, type Handlers } from "./call";
import { addSwarm } from "./create-swarm";
import { once } from "./once";
import { forbid, isNarrowed } from "./rights";
import { swarmResult } from "./swarm-view";
import { waitForSwarm } from "./wait";

export const templateHandlers = {
  listTemplates: (_, call) => ({ templates: templatesFor(call) }),

  fillTemplate({ name, ...filling }, call) {
    if (isBuiltIn(name) && isLed(name)) requireLeader(filling.profile, call);
    const saved = call.actor.role === "owner" ? call.store.templates.find(name) : undefined;
    return {
      plan: fillBuiltIn(name, filling) ?? (saved ? fillSaved(name, saved.plan, filling) : refuseName(name, call)),
    };
  },

  saveTemplate: ({ name, swarm: id, description: written }, call) =>
    change(call, (tx) => {
      if (isBuiltIn(name)) throw new Refusal("bad_input", `"${name}" is a built-in template. Choose another name.`);
      const { board: _board, dir: _dir, ...plan } = exportPlan(id, tx.store);
      const description = written ?? plan.title ?? "";
      const replaced = tx.store.templates.find(name) !== undefined;
      // A plain directory was that swarm's lot, and where the template is used there may be a repository.
      tx.store.templates.save({
        name,
        description,
        plan: { ...plan, workspace: plan.workspace === "worktree" ? "worktree" : undefined },
      });
      tx.record("template.saved", null, null, { name });
      return { name, description, builtIn: false, items: null, replaced };
    }),

  deleteTemplate: ({ name }, call) =>
    change(call, (tx) => {
      if (isBuiltIn(name)) throw new Refusal("bad_input", `"${name}" is built in, so it cannot be deleted.`);
      if (!tx.store.templates.remove(name)) refuseName(name, call);
      tx.record("template.deleted", null, null, { name });
      return {};
    }),

  getSwarmPlan({ id }, call) {
    if (isNarrowed(call.scope) && call.scope.profiles)
      forbid("A plan holds every card, and this token is limited to some profiles.");
    return { plan: exportPlan(id, call.store) };
  },

  async rerunSwarm({ id: original, draft = false, wait, idempotencyKey }, call) {
    call.config.fresh();
    const id = await changeAndBegin(call, (tx, begin) =>
      once(tx, idempotencyKey, ["rerunSwarm", original, draft], () =>
        addSwarm(
          tx,
          begin,
          { plan: exportPlan(original, tx.store), draft },
          call,
          tx.store.swarms.get(original).inputs,
        ),
      ),
    );
    await waitForSwarm(id, wait, call);
    return swarmResult(id, call);
  },
} satisfies Partial<Handlers>;

/** Without the tool, the leader would quietly do all the work itself. */
function requireLeader(name: string | undefined, call: Call): void {
  const profile = findProfile(policyOf(call.config.fresh()), name ?? null);
  if (profile?.kind !== "model" || profile.tools.includes("delegate")) return;
  throw new Refusal(
    "bad_input",
    `The profile "${name}" cannot lead. Add "delegate" to its "tools", or choose another.`,
  );
}

export function exportPlan(id: string, store: Store): Plan {
  return planOf(readRecords(id, store), (card) => card.status === "done" && card.endedAt === null);
}

/** A saved one may hold the owner's commands. */
function templatesFor({ store, actor }: Call): Template[] {
  const saved = actor.role === "owner" ? store.templates.all() : [];
  return [...BUILT_IN_TEMPLATES, ...saved.map((template) => ({ ...template, builtIn: false, items: null }))];
}

function isBuiltIn(name: string): boolean {
  return BUILT_IN_TEMPLATES.some((template) => template.name === name);
}

function refuseName(name: string, call: Call): never {
  throw new Refusal(
    "not_found",
    noSuch(
      "template",
      name,
      templatesFor(call).map((template) => template.name),
    ),
  );
}
