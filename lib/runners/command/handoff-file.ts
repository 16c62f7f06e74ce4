import { lstatSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { z } from "zod";
import { listOf, text } from "../../board/fields";
import { type Handoff, objectionToHandoff, TOO_LARGE } from "../../board/handoff";
import { SIZES } from "../../board/limits";
import { messageOf } from "../../board/refusal";
import { check } from "../../config/document/check";
import { plainJson } from "../../config/document/json";
import { decodeText } from "../../system/files";
import type { Mask } from "../../system/masking/mask";

export const writtenSchema = z.strictObject({
  summary: text().optional(),
  data: z.unknown().optional(),
  artifacts: listOf(text()).optional(),
});

/** What a command wrote to MUSTER_HANDOFF, or nothing. Throws, saying what to change, if it cannot be used. */
export async function readHandoffFile(file: string, mask: Mask): Promise<Partial<Handoff>> {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) refuse("is a link. Write the file itself.");
  if (!stats?.isFile() || stats.size === 0) return {};
  if (stats.size > SIZES.handoffBytes) refuse(TOO_LARGE);
  const { value, faults } = check(writtenSchema, parse(await readFile(file), mask));
  if (!value || faults.length > 0) refuse(`is faulty. ${faults.map(({ message }) => message).join(" ")}`);
  const objection = objectionToHandoff(value);
  return objection ? refuse(objection) : value;
}

function parse(bytes: Buffer, mask: Mask): unknown {
  try {
    return mask.data(JSON.parse(plainJson(decodeText(bytes))));
  } catch (error) {
    // The parser quotes a few characters, which may be too little of a secret to recognise.
    const cause = mask.finds(String(bytes)) ? "it has a secret, so the place is not shown" : messageOf(error);
    refuse(`is not JSON (${cause}). Write {"summary": "…", "data": …, "artifacts": […]}.`);
  }
}

function refuse(problem: string): never {
  throw new Error(`The file in MUSTER_HANDOFF ${problem}`);
}
