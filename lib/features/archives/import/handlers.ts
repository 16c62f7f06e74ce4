import type { Archive, ArchivedSwarm } from "../../../board/archive";
import { describeLeftOut } from "../../../board/archive/text";
import type { ImportedArchive } from "../../../contract/archives";
import { type Call, change, type Handler } from "../../../operations/call";
import { requireBoard } from "../../../operations/rights";
import type { Work } from "../../../store/group-commit";
import { exclusively } from "../../../system/locks";
import { commandsIn, refuseCommands } from "./commands";
import { withNewIds } from "./copy";
import { withFiles } from "./files";
import { readArchive } from "./read";
import { restore } from "./restore";
import { warnOfPlaces } from "./warnings";

export const importArchive: Handler<"importArchive"> = (
  { archive: input, board, allowCommands, preview, copy },
  call,
) => {
  const { store, home, env } = call;
  const whole = readArchive(input);
  requireBoard(board ?? whole.board, call);
  const isHere = ({ id }: ArchivedSwarm) => store.ids.startingWith("swarm", id).length > 0;

  // One at a time, or the second of two alike would take the first one's files away as it failed.
  return exclusively(`import\0${home.root}`, async () => {
    const copies = copy ? withNewIds(whole.swarms, isHere) : undefined;
    const archive = { ...whole, board: board ?? whole.board, swarms: copies?.swarms ?? whole.swarms };
    const swarms = archive.swarms.filter((swarm) => !isHere(swarm));
    const commands = commandsIn(swarms, archive.policies);
    const work: Work<Omit<ImportedArchive, "commands">> = (tx) => ({
      warnings: restore(tx, { ...archive, swarms }, call),
      board: archive.board,
      swarms: standingOf(archive, new Set(swarms), call),
    });
    // No file is written for an archive that the database would turn down.
    let result = await rehearse(work, call);
    if (!preview) {
      if (commands.length > 0 && !allowCommands) refuseCommands(commands);
      const files = swarms.flatMap((swarm) => swarm.files);
      result = await withFiles(files, home, () => change(call, work));
    }
    const places = await warnOfPlaces(swarms, env, copies?.branches);
    return { ...result, commands, warnings: [...result.warnings, ...places, ...describeLeftOut(archive)] };
  });
};

function standingOf({ swarms }: Archive, added: Set<object>, { store }: Call): ImportedArchive["swarms"] {
  return swarms.map((swarm) => {
    const { id, title, status, board } = store.swarms.get(swarm.id);
    const cards = Object.values(store.swarms.countCards(id)).reduce((total, some) => total + some);
    return { id, title, status, board, cards, skipped: !added.has(swarm) };
  });
}

/** Does the work and undoes it. */
async function rehearse<Result>(work: Work<Result>, call: Call): Promise<Result> {
  let done: { result: Result } | undefined;
  return change(call, (tx) => {
    done = { result: work(tx) };
    throw new Error("This was only a rehearsal.");
  }).catch((error) => (done ? done.result : Promise.reject(error)));
}
