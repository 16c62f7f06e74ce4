import { Refusal, refuse } from "../board/refusal";
import { checked } from "../config/document/check";
import { secretsIn } from "../config/secrets";
import { contract, type InputOf, type OperationName, type OutputOf } from "../contract";
import { isOpenTo, type Operation } from "../contract/operation";
import { featureHandlers } from "../features";
import { fleetHandlers } from "../fleet/handlers";
import { coreHandlers } from "../operations";
import type { Call, Handlers } from "../operations/call";
import { handlersForRuns } from "../operations/delegation/from-card";
import { resolveIds } from "../operations/ids";
import { withScope } from "../operations/rights";
import { Mask } from "../system/masking/mask";
import { statusHandlers } from "./status";
import type { LargeWork } from "./thread/large-work";
import { isAboutMuch } from "./thread/sizes";
import { ThreadOutput } from "./thread/thread-output";

const handlers: Handlers = { ...coreHandlers, ...featureHandlers, ...fleetHandlers, ...statusHandlers };
const forRuns: Handlers = { ...handlers, ...handlersForRuns };

/** Only a server has threads for large work. */
export type ServerCall = Call & { largeWork?: LargeWork };

/** The one way into an operation, whatever carried the request: checks the caller, then the input, then acts. */
export async function perform<Name extends OperationName>(
  name: Name,
  input: unknown,
  call: ServerCall,
): Promise<OutputOf<Name>> {
  const output = await performAnywhere(name, input, call);
  return (output instanceof ThreadOutput ? output.value() : output) as OutputOf<Name>;
}

/** The same, for a caller that can use the output of another thread as it comes. */
export async function performAnywhere<Name extends OperationName>(
  name: Name,
  input: unknown,
  call: ServerCall,
): Promise<unknown> {
  const operation: Operation = contract[name];
  requireRole(operation.roles, call.actor.role);
  if (call.actor.role === "run" && !operation.outlivesRun) requireLive(call);
  const value = checked(operation.input, call.actor.role === "run" ? maskOfRun(call).data(input) : input);
  try {
    const scoped = withScope(call);
    const handler = (call.actor.role === "run" ? forRuns : handlers)[name];
    const resolved = resolveIds(operation, value, scoped);
    if (call.largeWork && call.actor.role !== "run" && isAboutMuch(name, resolved, call.store))
      return await call.largeWork.perform(name, { input }, scoped);
    return await handler(resolved as InputOf<Name>, scoped);
  } catch (error) {
    throw call.store.explain(error);
  }
}

/** What a worker sends is stored, and read by others. */
function maskOfRun({ actor, store, dispatcher, config, env }: Call): Mask {
  const job = dispatcher.supervisor.jobOf(store.runs.get(actor.name).cardId);
  return job?.secrets.mask ?? new Mask(secretsIn(config.current, env));
}

function requireLive({ actor, store }: Call): void {
  if (store.runs.get(actor.name).outcome !== null) refuse("This run has ended, so stop working on it.");
}

export function requireRole(roles: Operation["roles"], role: Call["actor"]["role"]): void {
  if (isOpenTo(roles, role)) return;
  const allowed = [roles].flat().join(" or ");
  throw new Refusal("forbidden", `A token with the role "${role}" may not do this. It takes the role ${allowed}.`);
}
