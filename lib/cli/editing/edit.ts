import { Refusal } from "../../board/refusal";
import type { InputOf } from "../../contract";
import type { CardView, SwarmResult } from "../../contract/views";
import { EXIT } from "../exit";
import { findCard, findSubject, findSwarmId, phaseNamed } from "../find";
import { type OutputOptions, perform, performAndReturn } from "../output";
import { attendRehearsal } from "../run/rehearsal";
import { howToUndo } from "../trash/hint";
import { readSettings } from "./settings";

interface EditOptions extends OutputOptions {
  phase?: string;
  unset?: string[];
}

/** Returns the exit code. */
export async function edit(
  name: string,
  settings: string[],
  { phase, unset, ...options }: EditOptions,
): Promise<number> {
  if (settings.length === 0 && !unset) {
    throw new Refusal("bad_input", `Say what to change, as in \`muster edit ${name} title="A new title"\`.`);
  }
  // Which keys there are depends on what is edited, so it is the server that checks them.
  const changes = { ...readSettings(settings), unset };
  const changed = await performAndReturn<CardView | SwarmResult>(options, async (client) => {
    const { kind, id, swarmId } = await findSubject(client, name);
    if (phase !== undefined) {
      const { id } = phaseNamed(await client.getSwarm({ id: swarmId, brief: true }), phase);
      const result = await client.editPhase({ ...changes, id } as InputOf<"editPhase">);
      return { result, sentence: `Changed the phase "${phase}" of "${result.title}".` };
    }
    if (kind === "swarm") {
      const result = await client.editSwarm({ ...changes, id } as InputOf<"editSwarm">);
      return { result, sentence: `Changed "${result.title}".` };
    }
    const result = await client.editCard({ ...changes, id } as InputOf<"editCard">);
    return { result, sentence: `Changed ${result.key}.` };
  });
  // Only an edit that has the swarm rehearse again has a verdict to wait for.
  return "cards" in changed && changed.rehearsal?.status === "running" ? attendRehearsal(changed) : EXIT.done;
}

export function addPhase(swarm: string, name: string, settings: string[], options: OutputOptions): Promise<void> {
  const planned = readSettings(settings);
  return perform(options, async (client) => {
    const result = await client.addPhase({ ...planned, name, id: await findSwarmId(client, swarm) });
    return { result, sentence: `Added the phase "${name}" to "${result.title}".` };
  });
}

export function move(name: string, phase: string, options: OutputOptions & { before?: string }): Promise<void> {
  return perform(options, async (client) => {
    const card = await findCard(client, name);
    const { cards } = await client.getSwarm({ id: card.swarmId, brief: true });
    // Other swarms may have a card with that key too.
    const sibling = cards.find(({ key, parentId }) => key === options.before && parentId === null);
    const before = options.before && (sibling ?? (await findCard(client, options.before))).id;
    const result = await client.moveCard({ id: card.id, phase, before, brief: !options.json });
    return { result, sentence: `Moved ${card.name} to the phase "${phase}".` };
  });
}

export function remove(name: string, { phase, ...options }: EditOptions): Promise<void> {
  return perform(options, async (client) => {
    const subject = await findSubject(client, name);
    if (phase !== undefined) {
      const { id } = phaseNamed(await client.getSwarm({ id: subject.swarmId, brief: true }), phase);
      return { result: await client.deletePhase({ id }), sentence: `Deleted the phase "${phase}". ${howToUndo(id)}` };
    }
    if (subject.kind === "swarm") {
      const advice = `\`muster cancel ${subject.id}\` stops it. To delete one of its phases, add --phase NAME.`;
      throw new Refusal("bad_input", `A swarm cannot be deleted. ${advice}`);
    }
    const result = await client.deleteCard({ id: subject.id });
    return {
      result,
      sentence: `Deleted ${subject.name}, which was ${JSON.stringify(result.card)}\n${howToUndo(subject.id)}`,
    };
  });
}
