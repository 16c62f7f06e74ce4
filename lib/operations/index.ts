import { badInput, Refusal } from "../board/refusal";
import { check } from "../config/document/check";
import { contract, type InputOf, type OperationName, type OutputOf } from "../contract";
import { isOpenTo, type Operation } from "../contract/operation";
import { addCard } from "./add-card";
import { agentHandlers } from "./agents";
import { automationHandlers } from "./automation";
import { boardHandlers } from "./boards";
import type { Call, Handlers } from "./call";
import { cardHandlers } from "./cards";
import { changeHandlers } from "./changes";
import { claimHandlers } from "./claims";
import { createCard } from "./create-card";
import { createSwarm } from "./create-swarm";
import { handlersForRuns } from "./delegation/from-card";
import { delegationHandlers } from "./delegation/from-outside";
import { cardEditors } from "./editing/cards";
import { phaseEditors } from "./editing/phases";
import { experimentHandlers } from "./experiments";
import { exportHandlers } from "./exporting";
import { fileHandlers } from "./files";
import { fleetHandlers } from "./fleet";
import { forecastHandlers } from "./forecast";
import { resolveIds } from "./ids";
import { importHandlers } from "./importing";
import { linkHandlers } from "./links";
import { listHandlers } from "./lists";
import { listNeeds } from "./needs";
import { plannerHandlers } from "./planner";
import { reportHandlers } from "./reports";
import { importArchive } from "./restoring";
import { reviewHandlers } from "./reviews";
import { withScope } from "./rights";
import { runHandlers } from "./runs";
import { setupHandlers } from "./setup";
import { statusHandlers } from "./status";
import { updateHandlers } from "./swarm-update";
import { swarmHandlers } from "./swarms";
import { talkHandlers } from "./talk";
import { templateHandlers } from "./templates";
import { tokenHandlers } from "./tokens";
import { backupHandlers } from "./upkeep/backups";
import { retentionHandlers } from "./upkeep/retention";

const handlers: Handlers = {
  ...swarmHandlers,
  ...cardHandlers,
  ...listHandlers,
  ...agentHandlers,
  ...runHandlers,
  ...boardHandlers,
  ...setupHandlers,
  ...statusHandlers,
  ...linkHandlers,
  ...automationHandlers,
  ...tokenHandlers,
  ...delegationHandlers,
  ...claimHandlers,
  ...fleetHandlers,
  ...cardEditors,
  ...phaseEditors,
  ...updateHandlers,
  ...experimentHandlers,
  ...templateHandlers,
  ...plannerHandlers,
  ...importHandlers,
  ...forecastHandlers,
  ...reportHandlers,
  ...exportHandlers,
  importArchive,
  ...reviewHandlers,
  ...changeHandlers,
  ...fileHandlers,
  ...talkHandlers,
  ...backupHandlers,
  ...retentionHandlers,
  createSwarm,
  createCard,
  addCard,
  listNeeds,
};

const forRuns: Handlers = { ...handlers, ...handlersForRuns };

/** The one way into an operation, whatever carried the request: checks the caller, then the input, then acts. */
export async function perform<Name extends OperationName>(
  name: Name,
  input: unknown,
  call: Call,
): Promise<OutputOf<Name>> {
  const operation: Operation = contract[name];
  requireRole(operation.roles, call.actor.role);
  const { value, faults } = check(operation.input, input);
  if (!value || faults.length > 0) throw badInput(faults);
  try {
    const scoped = withScope(call);
    const handler = (call.actor.role === "run" ? forRuns : handlers)[name];
    return await handler(resolveIds(operation, value, scoped) as InputOf<Name>, scoped);
  } catch (error) {
    throw call.store.explain(error);
  }
}

export function requireRole(roles: Operation["roles"], role: Call["actor"]["role"]): void {
  if (isOpenTo(roles, role)) return;
  const allowed = [roles].flat().join(" or ");
  throw new Refusal("forbidden", `A token with the role "${role}" may not do this. It takes the role ${allowed}.`);
}
