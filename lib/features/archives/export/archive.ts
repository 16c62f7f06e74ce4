import { ARCHIVE_FORMAT, ARCHIVE_VERSION, type Archive, archiveSchema } from "../../../board/archive";
import { inMegabytes, SIZES } from "../../../board/limits";
import { Refusal } from "../../../board/refusal";
import { censorFor } from "../../../config/censor";
import type { Services } from "../../../operations/call";
import { namedFiles, packFiles, runFiles } from "./files";
import { archivedSwarm } from "./swarm";

/** What an entry in `leftOut` takes, besides its path. */
const MENTION_BYTES = 40;

/** The text of an archive, which is never too large to be imported. */
export async function writeArchive(
  { board, defaults }: Pick<Archive, "board" | "defaults">,
  swarmIds: string[],
  services: Services,
): Promise<string> {
  const { store } = services;
  const censor = censorFor(services);
  const numbers = new Map<string, number>();
  const numberOf = (id: string) => numbers.get(id) ?? numbers.set(id, numbers.size).size - 1;
  // Nothing is awaited until all the records are read, so they are those of one moment.
  const swarms = swarmIds.map((id) => archivedSwarm(id, store, numberOf));
  const policies = [...numbers.keys()].map((id) => store.policies.get(id));
  const whole = { format: ARCHIVE_FORMAT, version: ARCHIVE_VERSION, board, defaults, leftOut: [], policies, swarms };
  const records = censor.text(JSON.stringify(archiveSchema.parse(whole)));

  const paths = swarms.flatMap((swarm) => [...runFiles(swarm), ...namedFiles(swarm)]);
  const needed = Buffer.byteLength(records + JSON.stringify(paths)) + paths.length * MENTION_BYTES;
  if (needed > SIZES.importBytes) {
    const excess = `comes to ${inMegabytes(needed)}, and an archive holds ${inMegabytes(SIZES.importBytes)}`;
    const advice = swarms.length > 1 ? "Export one swarm at a time." : "Export it as a plan or as CSV.";
    throw new Refusal("too_large", `The history ${excess}. ${advice}`);
  }
  const archive: Archive = JSON.parse(records);
  await packFiles(archive, SIZES.importBytes - needed, services, censor);
  const indented = `${JSON.stringify(archive, null, 2)}\n`;
  return Buffer.byteLength(indented) <= SIZES.importBytes ? indented : JSON.stringify(archive);
}
