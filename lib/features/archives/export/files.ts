import { isUtf8 } from "node:buffer";
import { lstatSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Archive, ArchivedFile, ArchivedSwarm } from "../../../board/archive";
import type { Briefing } from "../../../board/briefing";
import { sum } from "../../../board/lists";
import type { Services } from "../../../operations/call";
import type { Mask } from "../../../system/masking/mask";

/** Goes by the path's shape, and not by where the home is now, because it may have been moved. */
export function pathInHome(path: string): string {
  return /\/((runs\/\w{11}\/(artifacts|sent)|attachments\/\w{11})\/.+)$/s.exec(path)?.[1] ?? path;
}

/** The files that its records point to. */
export function namedFiles({ cards, messages }: ArchivedSwarm): string[] {
  return [
    ...cards.flatMap(({ attachments }) => attachments.map(({ path }) => path)),
    ...cards.flatMap(({ handoff }) => handoff?.artifacts ?? []),
    ...messages.flatMap(({ artifact }) => artifact ?? []),
  ];
}

/** A run that never began, or that said nothing, lacks one of these or both. */
export function runFiles({ runs }: ArchivedSwarm): string[] {
  return runs.flatMap(({ id }) => [`runs/${id}/briefing.json`, `runs/${id}/transcript.jsonl`]);
}

/** Puts files into the archive, smallest first, until they fill `room` bytes of it. It names the rest in `leftOut`. */
export async function packFiles(archive: Archive, room: number, services: Services, censor: Mask): Promise<void> {
  const found = [];
  const sizeOf = briefingSizer();
  for (const swarm of archive.swarms) {
    const named = new Set(namedFiles(swarm));
    for (const path of [...runFiles(swarm), ...named]) {
      const file = storedBriefing(path, sizeOf, services) ?? fileAt(join(services.home.root, path));
      if (file) found.push({ swarm, path, ...file });
      else if (named.has(path)) archive.leftOut.push({ path, reason: "missing" });
    }
  }

  let left = room;
  for (const { swarm, path, bytes, read } of found.sort((a, b) => a.bytes - b.bytes)) {
    const file = bytes <= left && encode(path, censor.bytes(await read()));
    const size = Buffer.byteLength(JSON.stringify(file));
    if (file && size <= left) {
      swarm.files.push(file);
      left -= size;
    } else archive.leftOut.push({ path, reason: "too_large" });
  }
  for (const { files } of archive.swarms) files.sort((a, b) => (a.path < b.path ? -1 : 1));
}

interface Content {
  bytes: number;
  read(): Buffer | Promise<Buffer>;
}

function fileAt(path: string): Content | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? { bytes: stats.size, read: () => readFile(path) } : undefined;
}

/** An archive has each briefing as a file, with its inputs in full. */
function storedBriefing(
  path: string,
  sizeOf: (briefing: Briefing) => number,
  { store }: Services,
): Content | undefined {
  const runId = /^runs\/(\w+)\/briefing\.json$/.exec(path)?.[1];
  const briefing = runId && store.briefings.ofRun(runId);
  return briefing ? { bytes: sizeOf(briefing), read: () => Buffer.from(JSON.stringify(briefing)) } : undefined;
}

/** Inputs that many runs share are weighed once. */
function briefingSizer(): (briefing: Briefing) => number {
  const sizes = new WeakMap<object, number>();
  function bytesOf(value: object): number {
    const size = sizes.get(value) ?? Buffer.byteLength(JSON.stringify(value));
    sizes.set(value, size);
    return size;
  }
  return ({ inputs, ...rest }) => sum(inputs, bytesOf) + bytesOf(rest);
}

function encode(path: string, bytes: Buffer): ArchivedFile {
  const encoding = isUtf8(bytes) && !bytes.includes(0) ? "utf8" : "base64";
  return { path, encoding, content: bytes.toString(encoding) };
}
