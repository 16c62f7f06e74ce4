import { realpathSync } from "node:fs";
import { type Card, hasEnded, queueCard } from "../board/card";
import { mayWrite } from "../board/delegation";
import { isAgent, type Policy, profileFor } from "../board/profile";
import type { Project } from "../board/project";
import { badInput, type Fault, messageOf, Refusal } from "../board/refusal";
import { type Repository, rehearseSwarm, type Swarm, startSwarm } from "../board/swarm";
import { closest, list } from "../board/words";
import { policyWith } from "../config/project/merge";
import { finalCards } from "../plan/final-cards";
import { inherit } from "../plan/inherit";
import { findParallelPair } from "../plan/parallel";
import type { SwarmRecords } from "../plan/records";
import { wantsRehearsal } from "../plan/rehearsal";
import type { Store } from "../store/store";
import type { Transaction } from "../store/transaction";
import { isInside } from "../system/files";
import { listHoldout } from "../workspaces/git/copies";
import { Git } from "../workspaces/git/git";
import { findRepository, liesInRepository, warnOfUncommitted } from "../workspaces/git/repository";
import { type Begin, type Call, change, type Services } from "./call";
import { requireSound } from "./editing/reshape";
import { requireApart } from "./fan-out/apart";
import { expectedProject, projectInForce } from "./project/lookup";
import { requireProfile } from "./rights";
import { requireWorkers } from "./staffing";
import { requireUsableModels } from "./usable-models";

/** What git says of the directory that a swarm is to work in. */
interface Survey {
  subject: string;
  /** A fault means that worktrees are not available. A refusal means that something has to be fixed first. */
  found: Repository | Fault | Refusal;
  warnings: string[];
}

/** Undoes a piece of work that cannot go on until git has been asked about this swarm's directory. */
class SurveyNeeded extends Error {
  constructor(readonly swarm: Swarm) {
    super("Git has not been asked about the swarm's directory.");
  }
}

/**
 * Like `change`, for work that may start a swarm. Git is too slow to ask within a transaction, so work that turns out to
 * need a repository is undone, and is done again once git has answered. It is thus checked against the board as it is then.
 */
export async function changeAndBegin<Result>(
  call: Call,
  work: (tx: Transaction, begin: Begin) => Result,
  survey?: Survey,
): Promise<Result> {
  try {
    return await change(call, (tx) => work(tx, (records, frozen) => beginSwarm(tx, records, frozen, survey, call)));
  } catch (error) {
    if (!(error instanceof SurveyNeeded)) throw error;
    return changeAndBegin(call, work, await surveyFor(error.swarm, call));
  }
}

/** The one way to start a swarm, whether it is new or a stored draft. It inherits from the project file, and freezes the policy. */
function beginSwarm(
  tx: Transaction,
  draft: SwarmRecords,
  frozen: Policy | undefined,
  survey: Survey | undefined,
  call: Call,
): void {
  // This refuses any but a draft.
  startSwarm(draft.swarm, "", tx.now);
  const project = frozen ? undefined : projectInForce(draft.swarm, call);
  const policy = frozen ?? policyWith(call.config.current, project);
  const records = withWorktreeIfChained(inherit(draft, project, call.config.current), tx.store);
  const { swarm, cards } = records;
  const heirs = cards.filter((card, index) => card !== draft.cards[index]);
  for (const { profile } of heirs) requireProfile(profile, call);
  const isStored = tx.store.ids.startingWith("swarm", swarm.id).length > 0;
  // A new swarm's plan has just been checked, but a draft may have been left with an empty phase.
  if (isStored) requireSound(records, false);
  const waiting = cards.filter(({ status }) => status === "draft" || status === "queued");
  requireWorkers(waiting, policy);
  requireUsableModels(swarm, cards, policy, call);
  const missing = policy.profiles.some(({ queue }) => queue) && call.dispatcher.fleet.missingSdk();
  if (missing && queuedIn(cards, policy).length > 0) throw new Refusal("bad_input", missing);
  if (wantsWorktrees(records, policy) && survey?.subject !== subjectOf(swarm)) throw new SurveyNeeded(swarm);

  const settled = settle(records, policy, survey, call);
  for (const card of waiting) requireApart(card, settled, policy);
  if (!isStored) tx.addSwarm(records);
  else if (heirs.length > 0) {
    const graph = tx.editSwarm(swarm.id, { inherited: true });
    for (const card of heirs) graph.cards.rewrite(tx.store.history.inform(card, swarm));
  }
  const queue = (card: Card) => tx.changeCard(queueCard(card));
  const drafts = tx.changeAhead(
    waiting.filter(({ status }) => status === "draft"),
    queue,
  );
  const isRehearsed = wantsRehearsal(settled, cards, policy);
  const start = startSwarm(settled, tx.write.policies.save(policy), tx.now);
  tx.changeSwarm(start);
  if (isRehearsed) tx.changeSwarm(rehearseSwarm(start.next));
  drafts.forEach(queue);
}

/** A loose card that comes after work in its own repository starts from that, which it can do only in a worktree. */
function withWorktreeIfChained(records: SwarmRecords, store: Store): SwarmRecords {
  const { swarm, dependencies } = records;
  const { dir, loose, workspace } = swarm;
  if (!loose || dir === null || workspace !== null) return records;
  const roots = dependencies.map(({ afterId }) => store.swarms.get(store.cards.get(afterId).swarmId).repository?.root);
  const isChained = roots.some((root) => root !== undefined && isInside(root, realpathSync(dir)));
  return isChained ? { ...records, swarm: { ...swarm, workspace: "worktree" } } : records;
}

/** Returns the records as they would start under this project file, and the policy that they would freeze. */
export async function prospectOf(draft: SwarmRecords, project: Project | undefined, call: Call) {
  const policy = policyWith(call.config.current, project);
  const records = inherit(draft, project, call.config.current);
  const survey = wantsWorktrees(records, policy) ? await surveyFor(records.swarm, call) : undefined;
  return { records: { ...records, swarm: settle(records, policy, survey, call) }, policy };
}

export function configWarnings({ config }: Services): string[] {
  const faults = config.faults.map(
    (fault) => `The last good config applies, because the latest edit is faulty: ${fault}`,
  );
  return [...faults, ...config.warnings];
}

async function surveyFor(swarm: Swarm, call: Call): Promise<Survey> {
  const git = Git.within(swarm.dir ?? "", call);
  const found = await findRepository(git, swarm.base).catch(
    (error) => new Refusal("wrong_state", `The repository at ${swarm.dir} cannot be read. ${messageOf(error)}`),
  );
  if ("root" in found) await requireHoldout(found, swarm.holdout, call);
  const known = [...swarm.copy, ...swarm.holdout];
  const warnings = "root" in found && swarm.base === null ? await warnOfUncommitted(git, found, known) : [];
  call.signal.throwIfAborted();
  return { subject: subjectOf(swarm), found, warnings };
}

export async function requireHoldout(repository: Repository, holdout: string[], call: Call): Promise<void> {
  await listHoldout(Git.of(repository, call), repository.prefix, holdout).catch((error) => {
    throw badInput([{ path: ["holdout"], message: messageOf(error) }]);
  });
}

/** A draft may be edited while git is being asked. */
function subjectOf({ dir, base, copy, holdout }: Swarm): string {
  return JSON.stringify([dir, base, copy, holdout]);
}

function wantsWorktrees({ swarm: { dir, workspace, check }, cards }: SwarmRecords, policy: Policy): boolean {
  if (dir === null || workspace !== null) return dir !== null && workspace === "worktree";
  // A card that came from an issue is headed for a pull request.
  const needsBranch = check !== null || cards.some(({ protect, bestOf, url }) => (protect ?? bestOf ?? url) !== null);
  return (needsBranch || writersIn(cards, policy).length > 0) && liesInRepository(dir);
}

/** Settles the swarm's workspace, and adds what is worth a warning. */
function settle(records: SwarmRecords, policy: Policy, survey: Survey | undefined, services: Services): Swarm {
  const open = records.cards.filter(({ status }) => !hasEnded(status));
  const swarm = settleWorkspace(records.swarm, survey && wantsWorktrees(records, policy) ? survey : undefined);
  const warnings = new Set([
    ...configWarnings(services),
    ...swarm.warnings,
    ...(swarm.workspace === "dir" ? warnOfTrampling(records, writersIn(open, policy)) : []),
    ...(swarm.workspace === "dir" ? warnOfOtherMachines(swarm, queuedIn(open, policy)) : []),
    ...warnOfOpenHoldout(swarm, open, policy, services),
    ...warnOfMisspeltChecks(open, policy),
    ...warnOfIdleKeys(swarm, open, policy, services),
    ...(swarm.topology === "hybrid" ? warnOfLooseEnds(records) : []),
  ]);
  return { ...swarm, warnings: [...warnings] };
}

function settleWorkspace(swarm: Swarm, survey: Survey | undefined): Swarm {
  if (!survey) return swarm.dir === null ? swarm : { ...swarm, workspace: swarm.workspace ?? "dir" };
  const { found, warnings } = survey;
  if (found instanceof Refusal) throw found;
  if ("root" in found)
    return { ...swarm, workspace: "worktree", repository: found, warnings: [...swarm.warnings, ...warnings] };
  if (swarm.workspace === "worktree") throw badInput([found]);
  const warning = `Its agents write straight into the directory. ${found.message}`;
  return { ...swarm, workspace: "dir", warnings: [...swarm.warnings, warning] };
}

function writersIn(cards: Card[], policy: Policy): Card[] {
  return cards.filter((card) => {
    const profile = card.profile !== null && !hasEnded(card.status) && profileFor(card, policy);
    return profile && mayWrite(profile, policy);
  });
}

function warnOfTrampling(records: SwarmRecords, writers: Card[]): string[] {
  const { swarm } = records;
  if (writers.length < 2 || swarm.workers === 1 || writers.every(({ owns }) => owns !== null)) return [];
  const pair = findParallelPair(records, new Set(writers.map(({ id }) => id)));
  if (!pair) return [];
  const advice = 'Give each "owns", put them in order, or use "workspace: worktree".';
  return [`${pair.join(" and ")} may write in ${swarm.dir} at the same time. ${advice}`];
}

/** The keys of the cards that go to other machines. */
function queuedIn(cards: Card[], policy: Policy): string[] {
  const names = new Set(policy.profiles.flatMap(({ name, queue }) => (queue ? name : [])));
  return cards.flatMap(({ key, profile, status }) => (profile && names.has(profile) && !hasEnded(status) ? key : []));
}

function warnOfOtherMachines({ dir }: Swarm, keys: string[]): string[] {
  if (keys.length === 0) return [];
  const there = `A machine that has no ${dir} works in an empty directory, and only artifacts come back.`;
  return [`${list(keys)} will run on other machines. ${there} To share the files, use "workspace: worktree".`];
}

function warnOfOpenHoldout({ holdout, sandbox }: Swarm, cards: Card[], policy: Policy, { config }: Services): string[] {
  const free = (holdout.length > 0 ? cards : []).filter((card) => {
    const profile = profileFor(card, policy);
    return (
      profile?.kind === "external" || (card.sandbox ?? sandbox ?? profile?.sandbox ?? config.current.sandbox) === false
    );
  });
  return free.length > 0
    ? [`No sandbox confines ${list(free.map(({ key }) => key))}, so "holdout" is not hidden from them.`]
    : [];
}

/** Peers that agree among themselves can be wrong together. */
function warnOfLooseEnds(records: SwarmRecords): string[] {
  const ends = finalCards(records);
  if (ends.length < 2) return [];
  return [`No final card verifies the whole of this hybrid swarm. Add one that comes after ${list(ends)}.`];
}

function warnOfMisspeltChecks(cards: Card[], { checks }: Policy): string[] {
  const words = new Set(cards.flatMap(({ check }) => (check !== null && /^[\w-]+$/.test(check) ? check : [])));
  return [...words].flatMap((word) => {
    const guess = Object.hasOwn(checks, word) ? undefined : closest(word, Object.keys(checks));
    return guess ? `No check is named "${word}", so it is run as a command. Did you mean "${guess}"?` : [];
  });
}

function* warnOfIdleKeys(swarm: Swarm, cards: Card[], policy: Policy, services: Services): Generator<string> {
  if (swarm.workspace === "scratch" && swarm.dir !== null && !expectedProject(swarm, services)) {
    yield 'Each card works in an empty directory of its own, so "dir" has no effect. Remove it, or "workspace: scratch".';
  }
  const budgeted = cards.filter(({ budgetTokens, budgetUsd }) => budgetTokens !== null || budgetUsd !== null);
  const unmetered = budgeted.flatMap((card) => {
    const profile = profileFor(card, policy);
    return profile && !isAgent(profile) && typeof card.review !== "string" ? card.key : [];
  });
  if (unmetered.length > 0) {
    yield `Muster cannot see what a command or an external worker spends, so "budget" has no effect on ${list(unmetered)}.`;
  }
}
