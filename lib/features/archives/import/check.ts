import { isAbsolute } from "node:path";
import type { Archive, ArchivedSwarm } from "../../../board/archive";
import { writtenCard } from "../../../board/card-keys";
import type { Fault, Path } from "../../../board/refusal";
import { shorten } from "../../../board/words";
import { checkSafeguards, checkWorktreeKeys, leavesDirectory } from "../../../plan/check-safeguards";
import { namedFiles, runFiles } from "../export/files";
import { checkOrder } from "./order";

/** What the schema cannot see: that the parts fit together, and that no path leads where it should not. */
export function* checkArchive({ swarms, policies }: Archive): Generator<Fault> {
  const ids = new Set<string>();
  for (const [index, swarm] of swarms.entries()) {
    const twice = ids.has(swarm.id) ? [{ path: ["id"], message: "Another swarm has this id." }] : [];
    ids.add(swarm.id);
    for (const faults of [twice, checkLinks(swarm, policies.length), checkPlaces(swarm), checkFiles(swarm)]) {
      for (const { path, message } of faults) yield { path: ["swarms", index, ...path], message };
    }
  }
  yield* checkOrder(swarms);
}

function* checkLinks(swarm: ArchivedSwarm, policies: number): Generator<Fault> {
  const idsOf = (records: { id: string }[]) => new Set(records.map(({ id }) => id));
  const known = { phase: idsOf(swarm.phases), card: new Set<string>(), run: idsOf(swarm.runs) };
  const parents = new Map(swarm.batches.map(({ id, parentId }) => [id, parentId]));
  function* need(kind: keyof typeof known, id: string | null, ...path: Path): Generator<Fault> {
    if (id !== null && !known[kind].has(id)) yield { path, message: `The swarm has no ${kind} "${shorten(id, 20)}".` };
  }

  const mayLackPolicy = swarm.status === "draft" || swarm.status === "cancelled";
  if (swarm.policy === null ? !mayLackPolicy : swarm.policy >= policies) yield noPolicy("policy");
  if (swarm.loose && swarm.cards.length === 0) yield { path: ["cards"], message: "A loose card is missing." };
  for (const [at, { id, phaseId, delegated, verifications, status: _, ...terms }] of swarm.cards.entries()) {
    yield* need("phase", phaseId, "cards", at, "phaseId");
    if (delegated && !(known.card.has(delegated.parentId) && parents.get(delegated.batchId) === delegated.parentId)) {
      yield { path: ["cards", at, "delegated"], message: "A child needs an earlier parent, and a batch of that one." };
    }
    for (const { runId } of verifications) yield* need("run", runId, "cards", at, "verifications");
    yield* checkSafeguards(writtenCard(terms), ["cards", at]);
    known.card.add(id);
  }
  for (const [at, { cardId, afterId }] of swarm.dependencies.entries()) {
    yield* need("card", cardId, "dependencies", at);
    if (!swarm.loose) yield* need("card", afterId, "dependencies", at);
  }
  for (const [at, { cardId, policy, outcome, endedAt }] of swarm.runs.entries()) {
    yield* need("card", cardId, "runs", at);
    if (policy >= policies) yield noPolicy("runs", at, "policy");
    if ((outcome === null) !== (endedAt === null)) {
      yield { path: ["runs", at], message: 'A run has both "outcome" and "endedAt", or neither.' };
    }
  }
  for (const [at, { parentId }] of swarm.batches.entries()) yield* need("card", parentId, "batches", at);
  for (const [at, { runId }] of swarm.usage.entries()) yield* need("run", runId, "usage", at);
  for (const [at, { cardId }] of swarm.notes.entries()) yield* need("card", cardId, "notes", at);
  for (const [at, { fromId, toId }] of swarm.messages.entries()) {
    for (const id of [fromId, toId]) yield* need("card", id, "messages", at);
  }
}

function noPolicy(...path: Path): Fault {
  return { path, message: 'It must be the number of one of the "policies".' };
}

function* checkPlaces({ dir, copy, repository }: ArchivedSwarm): Generator<Fault> {
  const isWhole = (path: string) => isAbsolute(path) && !path.includes("\0");
  if (dir !== null && !isWhole(dir)) yield { path: ["dir"], message: "It must be an absolute path." };
  yield* checkWorktreeKeys({ workspace: "worktree", copy });
  if (
    repository &&
    (!isWhole(repository.root) || leavesDirectory(repository.prefix) || repository.branch?.[0] === "-")
  ) {
    yield { path: ["repository"], message: "It must have an absolute root, a prefix within that, and a valid branch." };
  }
}

/** A path is written to, and later served, so it must lie in the folder of one of the swarm's own runs or attachments. */
function* checkFiles(swarm: ArchivedSwarm): Generator<Fault> {
  const folders = new Set([
    ...swarm.runs.flatMap(({ id }) => [`runs/${id}/artifacts`, `runs/${id}/sent`]),
    ...swarm.cards.flatMap(({ attachments }) => attachments.map(({ id }) => `attachments/${id}`)),
  ]);
  const named = namedFiles(swarm);
  for (const path of named) {
    const steps = path.split("/");
    const depth = steps[0] === "runs" ? 3 : 2;
    const isPlain = steps.length > depth && steps.every((step) => !/^\.{0,2}$|\0/.test(step));
    if (isPlain && folders.has(steps.slice(0, depth).join("/"))) continue;
    yield { path: [], message: `The file "${shorten(path, 80)}" lies outside the swarm's runs and attachments.` };
  }

  const expected = new Set([...named, ...runFiles(swarm)]);
  for (const [at, { path, encoding, content }] of swarm.files.entries()) {
    if (!expected.delete(path)) {
      yield { path: ["files", at], message: `"${shorten(path, 80)}" is here twice, or is none of the swarm's files.` };
    }
    // Node skips whatever is not base64, and would write a damaged file without a word.
    if (encoding === "base64" && Buffer.from(content, encoding).toString(encoding) !== content) {
      yield { path: ["files", at, "content"], message: "It is not base64." };
    }
  }
}
