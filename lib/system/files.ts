import { constants, lstatSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { decodeText } from "./text";

export { decodeText, encodingOf } from "./text";

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

export function readTextIfPresent(file: string): string | undefined {
  try {
    return decodeText(readFileSync(file));
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw error;
  }
}

/** In one of the encodings that `encodingOf` names. */
export function encodeText(text: string, encoding: string): Buffer {
  const bytes = Buffer.from(text, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

/** Readable by this user alone, and never seen half written. */
export function writePrivateFile(file: string, text: string, mode = 0o600): void {
  const draft = `${file}.${process.pid}.tmp`;
  writeFileSync(draft, text, { mode, flush: true });
  renameSync(draft, file);
}

/** Makes the folder that the file is to go in, and gives the file's path back. */
export function withFolder(file: string): string {
  mkdirSync(dirname(file), { recursive: true });
  return file;
}

export function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export function isInside(dir: string, path: string): boolean {
  const way = relative(dir, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

export function expandTilde(path: string): string {
  return path.replace(/^~(?=$|\/)/, () => homedir());
}

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

/**
 * Opens a file that a confined worker may have written. The worker may have put a link to a secret or an endless pipe
 * in its place.
 */
export function openPlainFile(path: string): Promise<FileHandle> {
  return open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
}

/** Returns empty text for anything but a plain file. */
export function readPlainFile(path: string): Promise<string> {
  return openPlainFile(path)
    .then((file) => file.readFile("utf8").finally(() => file.close()))
    .catch(() => "");
}
