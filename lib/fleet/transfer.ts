import { mkdir, open, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { inMegabytes, SIZES } from "../board/limits";
import { hasCode, isInside } from "../system/files";
import type { Link } from "./link";
import { type Inputs, PIECE_BYTES } from "./orders";
import { readPiece } from "./pieces";

/** A file that is gone would be missing for a run on this machine too, so that is no error. */
export async function sendFile(file: string, to: Pick<Inputs["write"], "place" | "name">, link: Link): Promise<void> {
  for (let offset = 0; ; offset += PIECE_BYTES) {
    const piece = await readPiece(file, offset).catch((error) =>
      hasCode(error, "ENOENT") ? undefined : Promise.reject(error),
    );
    if (!piece) return;
    await link.ask("write", { ...to, offset, base64: piece.base64, executable: piece.executable });
    if (!piece.more) return;
  }
}

/** Copies the artifacts that a machine has set aside, each named `batch/path`. Returns the paths of the copies. */
export async function fetchArtifacts(names: string[], into: string, link: Link): Promise<string[]> {
  if (names.length > SIZES.artifactsPerHandoff) throw new Error(`${link.machine} offered too many artifacts.`);
  const allowance = { bytes: SIZES.artifactBytes };
  const copies = [];
  for (const name of names) {
    const copy = join(into, name.slice(name.indexOf("/") + 1));
    if (copy === into || !isInside(into, copy))
      throw new Error(`${link.machine} offered an artifact outside the workspace.`);
    await mkdir(dirname(copy), { recursive: true });
    await fetchFile(name, copy, allowance, link).catch(async (error) => {
      await rm(copy, { force: true });
      throw error;
    });
    copies.push(copy);
  }
  return copies;
}

async function fetchFile(name: string, copy: string, allowance: { bytes: number }, link: Link): Promise<void> {
  const file = await open(copy, "w");
  try {
    for (let offset = 0; ; offset += PIECE_BYTES) {
      const { base64, more, executable } = await link.ask("read", { name, offset });
      const bytes = Buffer.from(base64, "base64");
      allowance.bytes -= more ? Math.max(bytes.length, PIECE_BYTES) : bytes.length;
      if (allowance.bytes < 0) throw new Error(`The artifacts come to more than ${inMegabytes(SIZES.artifactBytes)}.`);
      await file.appendFile(bytes);
      if (more) continue;
      if (executable) await file.chmod(0o755);
      return await file.sync();
    }
  } finally {
    await file.close();
  }
}
