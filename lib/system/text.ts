import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";

// Node 20's own decoder takes Windows-1252 for Latin-1, and so loses the euro sign, dashes and curly quotation marks.
Object.assign(globalThis, { TextDecoder });

export { decodeText } from "../board/encoding";

/** For a file that is read in pages, or written back as it was. */
export function encodingOf(bytes: Uint8Array): string {
  return getBOMEncoding(bytes) ?? "utf-8";
}
