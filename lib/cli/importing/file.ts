import { createReadStream, existsSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { IMPORT_TOO_LARGE, SIZES } from "../../board/limits";
import { Refusal } from "../../board/refusal";
import { isDatabase, snapshotOf } from "../../plan/import/formats/hermes";
import { openImport } from "../../plan/import/import-plan";
import type { ImportFile } from "../../plan/import/importer";
import { explain } from "../run/plan-file";

export interface LocalFile extends ImportFile {
  /** Absolute, with no links in it. Absent for a pipe. */
  path?: string;
}

/** A file or, for "-", standard input. */
export async function readImportFile(given: string): Promise<LocalFile> {
  const name = given === "-" ? "stdin" : given;
  const { bytes, path } = await read(given).catch((error) => {
    throw new Refusal("bad_input", `Cannot read ${name}. ${explain(error)}`);
  });
  const whole = path && isDatabase(bytes) ? snapshotOf(path, bytes, existsSync(`${path}-wal`)) : bytes;
  return { ...openImport(name, whole), path };
}

async function read(given: string): Promise<{ bytes: Buffer; path?: string }> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of given === "-" ? process.stdin : createReadStream(given)) {
    size += chunk.length;
    if (size > SIZES.importBytes) throw new Error(IMPORT_TOO_LARGE);
    chunks.push(chunk);
  }
  const isFile = given !== "-" && (await stat(given)).isFile();
  return { bytes: Buffer.concat(chunks), path: isFile ? await realpath(given) : undefined };
}
