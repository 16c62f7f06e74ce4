import { constants, createWriteStream } from "node:fs";
import { mkdir, realpath, stat } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { inMegabytes, SIZES } from "../board/limits";
import type { Home } from "../system/home";
import type { Mask } from "../system/masking/mask";
import { boundaryOf, openReal, trespass } from "./boundary";
import type { RunSecrets } from "./secrets/run-secrets";

/** Git too takes a file for text if this much of its start has no zero byte. */
const HEAD_BYTES = 8000;

/**
 * Copies the files that a run names into the run's own directory, where no later card can change them, and returns
 * the paths of the copies. Throws, having copied none, if one is missing, lies outside the workspace or holds
 * credentials, or if they are too large together.
 */
export async function keepArtifacts(
  paths: string[],
  into: string,
  { workspace, root, secrets }: { workspace: string; root: string; secrets: RunSecrets },
  home: Home,
): Promise<string[]> {
  if (paths.length === 0) return [];
  const boundary = await boundaryOf({ workspace, root }, home);
  const sizes = new Map<string, number>();
  for (const path of paths) {
    const file = await realpath(resolve(workspace, path)).catch(() => refuse(path, "does not exist"));
    const problem = trespass(boundary, file);
    if (problem) refuse(path, problem);
    const refusal = await secrets.files.refusalOf(path, "read");
    if (refusal) throw new Error(`The artifact "${path}" ${refusal}. Leave it out.`);
    const stats = await stat(file);
    if (!stats.isFile()) refuse(path, "is not a file");
    sizes.set(file, stats.size);
  }
  const total = [...sizes.values()].reduce((sum, size) => sum + size);
  if (total > SIZES.artifactBytes) {
    const excess = `come to ${inMegabytes(total)}, and the limit is ${inMegabytes(SIZES.artifactBytes)}`;
    throw new Error(`The artifacts ${excess}. Name fewer, or say where the large ones are.`);
  }

  const copies = [];
  for (const file of sizes.keys()) {
    const copy = join(into, relative(boundary.root, file));
    await mkdir(dirname(copy), { recursive: true });
    await copyMasked(file, copy, secrets.mask);
    copies.push(copy);
  }
  return copies;
}

/** Masking would break a binary file, so that is copied as it is. */
async function copyMasked(file: string, copy: string, mask: Mask): Promise<void> {
  async function* masked(chunks: AsyncIterable<string>) {
    const stream = mask.stream();
    let isText: boolean | undefined;
    for await (const chunk of chunks) {
      isText ??= !chunk.slice(0, HEAD_BYTES).includes("\0");
      yield isText ? stream.push(chunk) : chunk;
    }
    yield stream.end();
  }
  const source = await openReal(file, constants.O_RDONLY);
  const { mode } = await source.stat();
  await pipeline(
    source.createReadStream({ encoding: "latin1" }),
    masked,
    // The workspace may be removed once the card is done, so this copy has to outlast a power cut.
    createWriteStream(copy, { encoding: "latin1", mode, flush: true }),
  );
}

function refuse(path: string, problem: string): never {
  throw new Error(`The artifact "${path}" ${problem}. Name only files in the workspace, or leave "artifacts" out.`);
}
