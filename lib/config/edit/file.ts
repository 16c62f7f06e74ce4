import { createHash } from "node:crypto";
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { badInput, messageOf, Refusal } from "../../board/refusal";
import { decodeText, encodeText, encodingOf } from "../../system/files";

export interface ConfigFile {
  path: string;
  bytes: Buffer;
  /** With no byte-order mark, and with LF for every line ending. */
  text: string;
  version: string;
}

const BOM = "\uFEFF";
const PRIVATE = 0o600;

/** A missing file reads as an empty one. */
export function readConfigFile(path: string): ConfigFile {
  try {
    const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
    const version = createHash("sha256").update(bytes).digest("hex").slice(0, 16);
    return { path, bytes, text: decodeText(bytes).replace(/\r\n?/g, "\n"), version };
  } catch (error) {
    throw badInput([{ path: [], message: messageOf(error) }], path);
  }
}

/** Replaces the file in one step, and keeps the link to it, its mode, its encoding and its line endings. */
export function writeConfigFile({ path, bytes }: ConfigFile, text: string): void {
  let draft: string | undefined;
  try {
    const target = targetOf(path);
    const mode = statSync(target, { throwIfNoEntry: false })?.mode;
    // A rename would replace even a file that was made read-only on purpose.
    if (mode !== undefined) accessSync(target, constants.W_OK);
    const beside = `${target}.${process.pid}.tmp`;
    writeFileSync(beside, encodeLike(bytes, text), { mode: PRIVATE, flush: true });
    draft = beside;
    chmodSync(draft, mode ?? PRIVATE);
    renameSync(draft, target);
  } catch (error) {
    if (draft) rmSync(draft, { force: true });
    const fix = "Let Muster write to it and to its directory, or edit it yourself.";
    throw new Refusal("wrong_state", `Cannot write ${path} (${messageOf(error)}). ${fix}`);
  }
}

/** Follows even a link to a file that does not exist yet. */
function targetOf(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path;
}

function encodeLike(original: Buffer, text: string): Buffer {
  const encoding = encodingOf(original);
  const before = new TextDecoder(encoding, { ignoreBOM: true }).decode(original);
  const ending = /\r\n?|\n/.exec(before)?.[0] ?? "\n";
  const whole = (before.startsWith(BOM) ? BOM : "") + text.replaceAll("\n", ending);
  return encodeText(whole, encoding);
}
