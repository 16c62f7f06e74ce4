import type { z } from "zod";
import { ARCHIVE_FORMAT, ARCHIVE_VERSION, type Archive, archiveSchema } from "../../../board/archive";
import { isTooDeep } from "../../../board/handoff";
import { describeFault, type Fault, Refusal } from "../../../board/refusal";
import { isMapping, parseAsWritten } from "../../../config/document/check";
import { checkArchive } from "./check";

const MOST_FAULTS = 10;
/** The lists and objects of an archive that lie above a handoff's data. */
const DEPTH_OF_DATA = 6;

/** Gives the archive if all of it is sound, in form and in meaning. */
export function readArchive(input: unknown): Archive {
  if (!isMapping(input) || input.format !== ARCHIVE_FORMAT) {
    throw new Refusal(
      "bad_input",
      `This is not an archive: its "format" must be "${ARCHIVE_FORMAT}". Export one first.`,
    );
  }
  if (typeof input.version === "number" && input.version > ARCHIVE_VERSION) {
    const versions = `The archive has version ${input.version}, and this Muster reads version ${ARCHIVE_VERSION}.`;
    throw new Refusal("bad_input", `${versions} Upgrade Muster to import it.`);
  }
  if (isTooDeep(input, -DEPTH_OF_DATA)) refuse([{ path: [], message: "It is nested too deeply." }]);
  const archive = parse(input);
  const faults: Fault[] = [];
  for (const fault of checkArchive(archive)) if (faults.push(fault) === MOST_FAULTS) break;
  return faults.length > 0 ? refuse(faults) : archive;
}

function parse(input: unknown): Archive {
  const result =
    parseAsWritten(archiveSchema, input) ?? refuse([{ path: [], message: "It has too many faults to list." }]);
  return result.success ? result.data : refuse(result.error.issues.slice(0, MOST_FAULTS).map(faultOf));
}

function faultOf({ path, message }: z.core.$ZodIssue): Fault {
  return { path: path.map((step) => (typeof step === "number" ? step : String(step))), message };
}

function refuse(faults: Fault[]): never {
  const opening = "The archive is damaged, and nothing of it was imported. Export it again, or mend this:";
  throw new Refusal("bad_input", [opening, ...faults.map((fault) => `  ${describeFault(fault)}`)].join("\n"));
}
