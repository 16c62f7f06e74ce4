import { DEFAULT_BOARD } from "../board/board";
import type { Card } from "../board/card";
import type { Actor, Event } from "../board/event";
import { Refusal } from "../board/refusal";
import type { Swarm } from "../board/swarm";
import { allowsBoard, allowsProfile, hasBeenRevoked, type Scope } from "../board/token";
import { list, shorten } from "../board/words";
import type { Call, Viewer } from "./call";

/*
 * What a token may see and control, beyond the roles that each operation lists. `perform` has already required sight
 * of every swarm, phase, card and run that an operation's input names by id.
 */

export function withScope(call: Call): Call {
  return call.scope ? call : { ...call, scope: call.store.tokens.ofActor(call.actor) };
}

/** A run's token is revoked with the one that claimed the run. */
export function isRevoked({ actor, store }: Pick<Call, "actor" | "store">): boolean {
  return hasBeenRevoked(actor.role === "run" ? store.runs.claimerOf(actor.name) : store.tokens.ofActor(actor));
}

/** Returns the function that stops watching. A fleet holds hundreds of requests open, so a commit must not cost each a query. */
export function whenRevoked(call: Call, react: () => void): () => void {
  let seen: number | undefined;
  return call.dispatcher.changed.listen(() => {
    if (seen === call.store.tokens.updates()) return;
    seen = call.store.tokens.updates();
    if (isRevoked(call)) react();
  });
}

export function isSame(one: Actor | undefined, other: Actor | undefined): boolean {
  return one !== undefined && one.role === other?.role && one.name === other.name;
}

export function requireBoard(board: string, { scope }: Viewer): void {
  if (allowsBoard(scope, board)) return;
  forbid(
    `This token may not use the board "${shorten(board, 80)}". It is limited to ${list(scope?.boards ?? [], 20)}.`,
  );
}

/** A card with no profile passes. Whether it may have a command instead is checked elsewhere. */
export function requireProfile(profile: string | null | undefined, { scope }: Viewer): void {
  if (!profile || allowsProfile(scope, profile)) return;
  forbid(`This token may not use the profile "${profile}". It is limited to ${list(scope?.profiles ?? [], 20)}.`);
}

/** The board that a request means when it names none. */
export function usualBoard({ scope }: Viewer): string {
  return allowsBoard(scope, DEFAULT_BOARD) ? DEFAULT_BOARD : (scope?.boards?.[0] ?? DEFAULT_BOARD);
}

export function requireControl(swarm: Swarm, { actor }: Call): void {
  if (actor.role !== "agent" || isSame(swarm.createdBy, actor)) return;
  const subject = `${swarm.loose ? "card" : "swarm"} "${swarm.title}"`;
  forbid(`An agent controls only what it created, and the ${subject} is ${swarm.createdBy.name}'s. Ask the owner.`);
}

/** For undoing what `author` did, such as a pause or a dependency. */
export function requireOwnDoing(author: Actor | undefined, deed: string, { actor }: Call): void {
  if (actor.role === "owner" || isSame(author, actor)) return;
  forbid(`It was ${author?.name ?? "someone else"} who ${deed}. Only they or the owner may undo that.`);
}

/** Output is transcripts, briefings and the latest line of a live run. */
export function seesOutput(swarmId: string, { scope, store }: Viewer): boolean {
  return scope?.role !== "agent" || isSame(store.swarms.get(swarmId).createdBy, scope);
}

export function requireOutput(swarmId: string, viewer: Viewer): void {
  if (seesOutput(swarmId, viewer)) return;
  forbid("An agent reads the transcripts and briefings only of its own swarms. The owner and reviewers read the rest.");
}

export function isNarrowed(scope: Scope | undefined): scope is Scope {
  return Boolean(scope?.boards || scope?.profiles);
}

/** A token that is narrowed to profiles sees its own swarms, and those that have a card for one of its profiles. */
export function seesSwarm(id: string, { scope, store }: Viewer): boolean {
  if (!isNarrowed(scope)) return true;
  const { board, createdBy } = store.swarms.get(id);
  if (!allowsBoard(scope, board)) return false;
  return !scope.profiles || isSame(createdBy, scope) || store.swarms.usesAnyOf(id, scope.profiles);
}

export function seesCard({ swarmId, profile }: Pick<Card, "swarmId" | "profile">, { scope, store }: Viewer): boolean {
  if (!isNarrowed(scope)) return true;
  const { board, createdBy } = store.swarms.get(swarmId);
  return allowsBoard(scope, board) && (allowsProfile(scope, profile) || isSame(createdBy, scope));
}

export function seesEvent({ type, swarmId, cardId, data }: Event, viewer: Viewer): boolean {
  const { scope, store } = viewer;
  if (!scope || scope.role === "owner") return true;
  if (cardId !== null && isNarrowed(scope)) {
    const card = store.cards.find(cardId);
    return card !== undefined && seesCard(card, viewer);
  }
  if (swarmId !== null) return seesSwarm(swarmId, viewer);
  if (type.startsWith("machine.")) return true;
  if (type.startsWith("board.")) return allowsBoard(scope, String(data.name));
  return type.startsWith("profile.") && allowsProfile(scope, String(data.name));
}

export function refuseUnseen(noun: string, { scope }: Viewer): never {
  const limits = [
    ...(scope?.boards ? [`boards (${list(scope.boards, 20)})`] : []),
    ...(scope?.profiles ? [`profiles (${list(scope.profiles, 20)})`] : []),
  ];
  return forbid(`That ${noun} is outside this token's ${limits.join(" or ")}. Ask the owner for a wider token.`);
}

export function forbid(reason: string): never {
  throw new Refusal("forbidden", reason);
}
