import { createReadStream, existsSync, readdirSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { IMPORT_TOO_LARGE, SIZES } from "../../board/limits";
import { IMPORT_SIZES } from "../../board/profile-import";
import { Refusal } from "../../board/refusal";
import { isDatabase, snapshotOf } from "../../features/import-tasks/formats/hermes";
import { openImport } from "../../features/import-tasks/import-plan";
import type { ImportFile } from "../../features/import-tasks/importer";
import { isDirectory } from "../../system/files";
import { explain } from "../run/plan-file";

export interface LocalFile extends ImportFile {
  /** Absolute, with no links in it. Absent for a pipe. */
  path?: string;
}

/** Each path is a file, a folder of profiles or, for "-", standard input. */
export async function readImportFiles(paths: string[]): Promise<[LocalFile, ...LocalFile[]]> {
  const [first, ...others] = paths.flatMap((path) => (isDirectory(path) ? profileFilesIn(path) : path));
  if (first === undefined) {
    const cause = `${paths.join(", ")} has no .md file and no config.yaml, from which profiles come.`;
    throw new Refusal("bad_input", `${cause} For tasks or an archive, name the file.`);
  }
  if (others.length >= IMPORT_SIZES.files) {
    const advice = "Name a folder of subagents, such as .claude/agents.";
    throw new Refusal("too_large", `That is over ${IMPORT_SIZES.files} files. ${advice}`);
  }
  const files: [LocalFile, ...LocalFile[]] = [await readImportFile(first)];
  for (const path of others) files.push(await readImportFile(path));
  return files;
}

/** A Hermes home is full of skills, which look like subagents, so its config stands for it. */
function profileFilesIn(dir: string): string[] {
  if (existsSync(join(dir, "config.yaml"))) return [join(dir, "config.yaml")];
  const names = readdirSync(dir, { recursive: true, encoding: "utf8" }).filter((name) => /(?<!SKILL)\.md$/i.test(name));
  return names.sort().map((name) => join(dir, name));
}

async function readImportFile(given: string): Promise<LocalFile> {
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
