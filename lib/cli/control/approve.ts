import { Refusal } from "../../board/refusal";
import { list, noSuch } from "../../board/words";
import type { Client } from "../../contract/client";
import type { SwarmResult } from "../../contract/views";
import { perform, type VerbOptions } from "../agents/verb";
import { findSwarmId } from "../find";

export function approve(name: string, phase: string | undefined, options: VerbOptions): Promise<void> {
  return perform(options, async (client) => {
    const id = await findGate(client, name, phase);
    const result = await client.approvePhase({ id }).catch((error) => {
      if (!isMissing(error)) throw error;
      throw new Refusal("not_found", `No swarm or phase "${name}". \`muster list\` shows the swarms.`);
    });
    const approved = result.phases.find((each) => each.id.startsWith(id));
    const when = approved?.status === "waiting" ? " It opens when its turn comes." : "";
    return { result, sentence: `Approved the phase "${approved?.name}" of "${result.title}".${when}` };
  });
}

/** A name that is no swarm's may be a phase's id. */
async function findGate(client: Client, name: string, phase: string | undefined): Promise<string> {
  try {
    const swarm = await client.getSwarm({ id: await findSwarmId(client, name), brief: true });
    return phase === undefined ? waitingGate(swarm) : namedGate(swarm, phase);
  } catch (error) {
    if (phase === undefined && isMissing(error)) return name;
    throw error;
  }
}

/** Never a gate that is further on, or a command that is repeated would approve what nobody has looked at. */
function waitingGate({ id, title, phases }: SwarmResult): string {
  const closed = phases.filter(({ gate }) => gate === "closed");
  const waiting = closed.find(({ status }) => status === "needs_you");
  if (waiting) return waiting.id;
  const names = list(
    closed.map(({ name }) => `"${name}"`),
    20,
  );
  const advice = names && ` To approve ${names} early, run \`muster approve ${id} PHASE\`.`;
  throw new Refusal("wrong_state", `No gate of "${title}" is waiting for you.${advice}`);
}

function namedGate({ phases }: SwarmResult, name: string): string {
  const phase = phases.find((each) => each.name === name);
  if (phase) return phase.id;
  throw new Refusal(
    "bad_input",
    noSuch(
      "phase",
      name,
      phases.map((each) => each.name),
    ),
  );
}

function isMissing(error: unknown): boolean {
  return error instanceof Refusal && error.code === "not_found";
}
