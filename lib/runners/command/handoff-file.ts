import { readFile, stat } from "node:fs/promises";
import { z } from "zod";
import { listOf, text } from "../../board/fields";
import type { Handoff } from "../../board/handoff";
import { SIZES } from "../../board/limits";
import { messageOf } from "../../board/refusal";
import { check } from "../../config/document/check";
import { decodeText } from "../../system/files";

const writtenSchema = z.strictObject({
  summary: text().optional(),
  data: z.unknown().optional(),
  artifacts: listOf(text()).optional(),
});

/** What a command wrote to MUSTER_HANDOFF, or nothing. Throws, saying what to change, if it cannot be used. */
export async function readHandoffFile(file: string): Promise<Partial<Handoff>> {
  const stats = await stat(file).catch(() => undefined);
  if (!stats?.isFile() || stats.size === 0) return {};
  if (stats.size > SIZES.handoffBytes) {
    refuse(
      `is larger than ${SIZES.handoffBytes / 1024 / 1024} MB. Put the bulk in a file, and name that in "artifacts".`,
    );
  }
  const { value, faults } = check(writtenSchema, parse(await readFile(file)));
  if (!value || faults.length > 0) refuse(`is faulty. ${faults.map(({ message }) => message).join(" ")}`);
  if ((value.artifacts?.length ?? 0) > SIZES.artifactsPerHandoff) {
    refuse(`names more than ${SIZES.artifactsPerHandoff} artifacts. Pack them into one archive.`);
  }
  if (isTooDeep(value.data)) refuse(`has "data" nested more than ${SIZES.dataDepth} deep. Flatten it.`);
  return value;
}

/** JSON can be parsed from a far greater depth than it can be written to, and a handoff has to be stored. */
function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth >= SIZES.dataDepth || Object.values(value).some((item) => isTooDeep(item, depth + 1));
}

function parse(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decodeText(bytes));
  } catch (error) {
    refuse(`is not JSON (${messageOf(error)}). Write {"summary": "…", "data": …, "artifacts": […]}.`);
  }
}

function refuse(problem: string): never {
  throw new Error(`The file in MUSTER_HANDOFF ${problem}`);
}
