import { cardKeys } from "../../board/card-keys";
import type { DelegateInput, DelegationRequest, Task, Terms } from "../../board/delegation";
import type { Phase } from "../../board/phase";
import { type Fault, Refusal, refuseFaults } from "../../board/refusal";
import { count, list, noSuch } from "../../board/words";
import { checkGraph } from "../../plan/check-graph";
import { checkSafeguards } from "../../plan/check-safeguards";
import { layOut, spareKey } from "../../plan/layout";
import { objectionToCheck } from "../choice-of-check";
import { forbid } from "../rights";

export type SoundTask = Task & { key: string; after: string[] };

/** All that a delegating caller may say of a card. */
const CHOICES = ["path", ...cardKeys.flatMap(([key, { delegable }]) => (delegable ? key : []))];

export function orderOf({ tasks, mode = "parallel", profile }: DelegateInput): DelegationRequest {
  return { mode, tasks: tasks.map((task, index) => ({ profile, ...task, path: ["tasks", index] })) };
}

/** Checks an order whole. `siblings` are the keys of the caller's earlier children, which `after` may name too. */
export function checkDelegation({ mode, tasks }: DelegationRequest, terms: Terms, siblings: string[]): SoundTask[] {
  if (terms.refusal) forbid(terms.refusal);
  if (tasks.length > terms.maxBatch) {
    const limit = `"delegation.maxBatch" is ${terms.maxBatch}`;
    throw new Refusal("bad_input", `That is ${count(tasks.length, "task")}, and ${limit}. Send fewer at a time.`);
  }
  for (const task of tasks) requireChoicesOnly(task);

  const taken = new Set([...siblings, ...tasks.map(({ key }) => key)]);
  const keyed = tasks.map((task, index) => ({
    ...task,
    key: task.key ?? spareKey(siblings.length + index + 1, (key) => taken.has(key), "task"),
    after: [...new Set(task.after)],
  }));
  refuseFaults([
    ...keyed.flatMap((task) => [...checkTask(task, terms), ...checkSafeguards(task, task.path)]),
    ...checkLinks(keyed, terms.sequential ? "sequential" : mode, siblings),
  ]);
  return keyed;
}

function requireChoicesOnly(task: Task): void {
  const key = Object.keys(task).find((written) => !CHOICES.includes(written));
  if (key === undefined) return;
  forbid(`Only the owner may set "${key}". A card that delegates gives a prompt, and chooses a profile.`);
}

function* checkTask({ key, title, prompt, profile, check, review, path }: SoundTask, terms: Terms): Generator<Fault> {
  if (!prompt?.trim() && !title?.trim())
    yield { path, message: `The task "${key}" says nothing to do. Give it a "prompt".` };
  const names = terms.profiles.flatMap(({ name }) => name ?? []);
  if (typeof review === "string" && !names.includes(review)) {
    yield { path: [...path, "review"], message: noSuch("profile to review with", review, names) };
  }
  const worker = terms.profiles.find(({ name }) => name === (profile ?? terms.defaultProfile));
  const objection = worker && check !== undefined && objectionToCheck(check, worker, terms.checks);
  if (objection) forbid(`Only the owner may ${objection}`);
  if (worker) return;
  const problem = profile ? `names "${profile}", which is no profile that you can delegate to` : 'needs a "profile"';
  const advice =
    names.length > 0 ? `Choose from ${list(names, 50)}.` : "There is none that you can use. `muster init` sets one up.";
  yield { path: profile ? [...path, "profile"] : path, message: `The task "${key}" ${problem}. ${advice}` };
}

/** Earlier children wait for none of these, so no cycle runs through them. */
function checkLinks(tasks: SoundTask[], mode: Phase["mode"], siblings: string[]): Fault[] {
  const isEarlier = (name: string) => siblings.includes(name) && !tasks.some(({ key }) => key === name);
  const cards = tasks.map(({ key, after }) => ({ key, after: after.filter((name) => !isEarlier(name)) }));
  const faults = [...checkGraph(layOut({ phases: [{ name: "Tasks", mode, cards }] }), false)];
  return faults.map(({ path: [, , , index, ...rest], message }) => ({
    path: [...(tasks[Number(index)]?.path ?? []), ...rest],
    message,
  }));
}
