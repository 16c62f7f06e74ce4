import type { Card } from "../board/card";
import type { Phase } from "../board/phase";
import { Refusal } from "../board/refusal";
import type { Swarm } from "../board/swarm";
import { plannedCard, plannedPhase } from "../plan/export";
import { sha256 } from "../system/ids";

/* A version is a digest of the fields that an edit can set. It needs no column, and running the work does not change it. */

export function cardVersion(card: Card, swarm: Swarm): string {
  return digest(plannedCard(card, swarm));
}

export function phaseVersion(phase: Phase): string {
  return digest(plannedPhase(phase, []));
}

export function swarmVersion(swarm: Swarm): string {
  return digest(swarmSettings(swarm));
}

export function swarmSettings(swarm: Swarm) {
  const { title, goal, dir, profile, workers, topology, setup, copy, check, protect, holdout, sandbox } = swarm;
  return { title, goal, dir, profile, workers, topology, setup, copy, check, protect, holdout, sandbox };
}

export function requireSeen(seen: string | undefined, version: string, subject: string): void {
  if (seen === undefined || seen === version) return;
  throw new Refusal("wrong_state", `${subject} has been edited since you read it. Read it again.`);
}

function digest(settings: object): string {
  return sha256(JSON.stringify(settings)).slice(0, 12);
}
