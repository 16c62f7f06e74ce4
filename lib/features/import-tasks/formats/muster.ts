import { type Plan, planSchema } from "../../../board/plan";
import { badInput } from "../../../board/refusal";
import { shorten } from "../../../board/words";
import { check } from "../../../config/document/check";
import { readSource } from "../../../config/document/source";
import { refuseIfHuge } from "../../../plan/check-plan";
import { layOut } from "../../../plan/layout";
import { spareNames } from "../entries";
import type { Importer, Reading, Task } from "../importer";
import { Notices } from "../notices";

export const musterPlan: Importer = {
  name: "plan",
  label: "a Muster plan",
  details: [
    "Everything carries over except `run`, `check`, `setup` and `sandbox`, which need `--allow-commands`.",
    "A `check` that names one of the config's checks is always kept.",
  ],
  recognises({ text }) {
    if (/^(\{|\/[/*])/.test(text.trimStart())) return /\b(cards|phases)["']?\s*:/i.test(text);
    // A checklist may have a line such as "Phases:", and YAML has no box at the start of a line.
    return /^["']?(cards|phases)["']? *:/im.test(text) && !/^[-*+] +\[.\] /m.test(text);
  },

  read({ text, name }, { allowCommands, checks }) {
    const source = readSource(text, name);
    refuseIfHuge(source.value);
    const { value: plan, faults } = check(planSchema, source.value);
    if (plan?.phases && plan.cards) {
      faults.push({ path: ["cards"], message: 'The plan has both "phases" and "cards". Move these into a phase.' });
    }
    if (!plan || faults.length > 0) throw badInput(source.locate(faults), name);
    const reading = readingOf(plan);
    return allowCommands ? reading : withoutCommands(reading, checks);
  },
};

export function readingOf(plan: Plan): Reading {
  const { phases: _, cards: __, ...settings } = plan;
  const spare = spareNames([], " ");
  const layout = layOut(plan);
  const phases = layout.phases.map(({ cards, path, ...phase }) => ({ ...phase, name: spare(phase.name) }));
  const tasks = layout.cards.map(
    ({ key, title = "", prompt, profile, after, status, phase, index, path, ...terms }) => {
      return {
        id: key,
        title,
        prompt,
        assignee: profile,
        after,
        status,
        phase: phases[phase]?.name,
        terms,
      } satisfies Task;
    },
  );
  return { settings, phases, tasks, warnings: [] };
}

function withoutCommands(reading: Reading, checks: string[]): Reading {
  const notices = new Notices();
  const leaveOut = (place: string, command: string) =>
    notices.about(
      `${place} ${JSON.stringify(shorten(command, 60))}`,
      "Commands were not allowed, so these were left out",
    );
  const { setup, sandbox, ...settings } = reading.settings ?? {};
  if (setup !== undefined) leaveOut("the setup", setup);
  if (settings.check !== undefined && !checks.includes(settings.check)) {
    leaveOut("the check", settings.check);
    delete settings.check;
  }
  if (sandbox !== undefined) leaveOut("the sandbox", JSON.stringify(sandbox));
  const tasks = reading.tasks.map((task) => {
    const { run, check, sandbox: own, ...terms } = task.terms ?? {};
    const isNamed = check === undefined || checks.includes(check);
    if (run !== undefined) leaveOut(`${task.id}'s run`, run);
    if (own !== undefined) leaveOut(`${task.id}'s sandbox`, JSON.stringify(own));
    if (!isNamed) leaveOut(`${task.id}'s check`, check);
    return { ...task, terms: isNamed ? { ...terms, check } : terms };
  });
  return { ...reading, settings, tasks, warnings: notices.all() };
}
