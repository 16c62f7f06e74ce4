import { realpathSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { type Design, type ExperimentFile, experimentSchema, USUAL_TRIALS, type Variant } from "../../board/experiment";
import { DEFAULTS } from "../../board/limits";
import { type Plan, planSchema } from "../../board/plan";
import { findProfile, type Policy } from "../../board/profile";
import { type Fault, type Path, Refusal, refuseFaults, refuseInput } from "../../board/refusal";
import { noSuch } from "../../board/words";
import { checked } from "../../config/document/check";
import type { Call } from "../../operations/call";
import { planContext } from "../../operations/check-request";
import { requireUsableModels } from "../../operations/usable-models";
import { checkPlan } from "../../plan/check-plan";
import { recordsOf } from "../../plan/records";
import { expandTilde, isDirectory, isInside } from "../../system/files";
import { BUILT_IN_TEMPLATES, fillBuiltIn, goalWith, isLed } from "../templates/templates";
import { planOfVariant, warnOfConfounding } from "./variants";

type Task = ExperimentFile["tasks"][number];

export interface Prepared {
  title: string;
  design: Design;
  /** For each task. */
  folders: { dir?: string; judge?: string }[];
}

/** Checks an experiment whole, with every plan that it will run. Throws a refusal that lists every fault. */
export function designOf(input: unknown, base: string | undefined, policy: Policy, call: Call): Prepared {
  const file = checked(experimentSchema, input);
  const tasks = file.tasks.map(({ name, setup = null, check }, index) => ({
    name: name ?? `task-${index + 1}`,
    setup,
    check,
  }));
  const faults = [...repeatedNames(tasks, "tasks"), ...repeatedNames(file.variants, "variants")];

  const folders = file.tasks.map((task, index) => foldersOf(task, ["tasks", index], base, faults));

  const variants = file.variants.map((variant, index) => {
    try {
      const plans = file.tasks.map((task) => checkedPlan(variant, task, file, policy, call));
      return { name: variant.name, single: !variant.plan && (variant.template ?? "single") === "single", plans };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const own = error.faults.length > 0 ? error.faults : [{ path: [], message: error.message }];
      const messages = new Map(own.map(({ path, message }) => [message, variant.plan ? ["plan", ...path] : []]));
      faults.push(...[...messages].map(([message, path]) => ({ path: ["variants", index, ...path], message })));
      return { name: variant.name, single: false, plans: [] };
    }
  });
  refuseFaults(faults);

  const { measure, trials = USUAL_TRIALS, timeout = DEFAULTS.timeout, cancellation = true } = file;
  const warnings = warnOfConfounding(
    variants.flatMap(({ plans }) => plans.slice(0, 1)),
    file.varies,
    policy,
  );
  const title = file.title ?? variants.map(({ name }) => name).join(" against ");
  return { title, folders, design: { measure, trials, timeout, cancellation, tasks, variants, warnings } };
}

/** Real paths, in the disk's own case, so that nothing hides that the judge lies among a task's files. */
function foldersOf(task: Task, path: Path, base: string | undefined, faults: Fault[]): Prepared["folders"][number] {
  const [dir, judge] = (["dir", "judge"] as const).map((key) => {
    const written = task[key];
    if (written === undefined) return undefined;
    const folder = base ? resolve(base, expandTilde(written)) : expandTilde(written);
    if (isAbsolute(folder) && isDirectory(folder)) return realpathSync.native(folder);
    faults.push({ path: [...path, key], message: `There is no directory ${folder}. Correct the path.` });
    return undefined;
  });
  if (dir && judge && isInside(judge, dir)) {
    const message = `"judge" holds all of "dir", so it would be laid over the agents' work. Give the judge a folder of its own.`;
    faults.push({ path: [...path, "judge"], message });
  }
  return { dir, judge };
}

function checkedPlan(variant: Variant, task: Task, file: ExperimentFile, policy: Policy, call: Call): Plan {
  const plan = planOfVariant({ ...shapeOf(variant, task, call), title: undefined }, variant, file, policy);
  const context = { ...planContext(call), policy, projectAt: undefined, cwd: call.home.root };
  const sound = checkPlan(JSON.parse(JSON.stringify(plan)), context);
  const { swarm, cards, phases } = recordsOf(sound, "queued", { actor: call.actor, now: 0 });
  requireUsableModels(swarm, cards, policy, call);
  if (phases.some(({ approve }) => approve) || cards.some(({ review }) => review === true)) {
    refuseInput('A trial has no person to approve or review its cards. Remove "approve" and "review: true".');
  }
  const far = cards.find(({ profile }) => findProfile(policy, profile)?.queue !== undefined);
  // A trial's repository is new, so it knows no remote by name.
  if (far && !(plan.workspace === "worktree" && /[:/]/.test(call.config.current.temporal?.gitRemote ?? ""))) {
    const fix = 'Use "workspace: worktree", with a URL in "temporal.gitRemote", or a profile without a queue.';
    refuseInput(
      `The profile "${far.profile}" works on other machines, where the judge would not see its files. ${fix}`,
    );
  }
  if (variant.sequential && (variant.workers ?? 1) > 1) {
    refuseInput(`"sequential" runs one card at a time, and "workers" asks for ${variant.workers}. Keep one.`);
  }
  if (variant.model && !cards.some(({ model }) => model === variant.model)) {
    refuseInput(
      'No agent does any of its cards, so "model" would change nothing. Remove it, or choose another profile.',
    );
  }
  if (isLed(variant.template ?? "") && !findProfile(policy, sound.profile)?.tools.includes("delegate")) {
    refuseInput(`The profile "${sound.profile}" cannot lead, because its "tools" lack "delegate".`);
  }
  return { ...plan, profile: sound.profile ?? undefined };
}

function shapeOf({ plan, template }: Variant, { goal, items }: Task, { store }: Call): Plan {
  if (plan && template) refuseInput('It has both a "plan" and a "template". Keep one.');
  if (plan) return { ...checked(planSchema, plan), goal: goalWith(goal, items) };
  const name = template ?? "single";
  const saved = store.templates.find(name);
  const known = [...BUILT_IN_TEMPLATES, ...store.templates.all()];
  return (
    fillBuiltIn(name, { goal, items }) ??
    (saved ? { ...saved.plan, goal: goalWith(goal, items) } : refuseInput(noSuch("template", name, known)))
  );
}

function repeatedNames(named: { name: string }[], key: string): Fault[] {
  return named.flatMap(({ name }, index) =>
    named.findIndex((other) => other.name === name) < index
      ? { path: [key, index], message: `Two ${key} are named "${name}". Rename one.` }
      : [],
  );
}
