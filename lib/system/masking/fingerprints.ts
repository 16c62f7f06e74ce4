import { sha256 } from "../ids";

const BASE = 0x01000193;

/** Enough to recognise a text without being told it. `sum` finds a likely place in one pass, and `hash` confirms it. */
export interface Fingerprint {
  length: number;
  sum: number;
  hash: string;
}

export function fingerprintOf(text: string): Fingerprint {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, BASE) + text.charCodeAt(at)) | 0;
  return { length: text.length, sum, hash: sha256(text) };
}

/** Where each occurrence starts, by the method of Rabin and Karp. */
export function startsOf({ length, sum, hash }: Fingerprint, text: string): number[] {
  const starts = [];
  let [window, weightOfOldest] = [0, 1];
  for (let end = 0; end < text.length; end++) {
    const start = end - length + 1;
    window = (Math.imul(window, BASE) + text.charCodeAt(end)) | 0;
    if (start > 0) window = (window - Math.imul(text.charCodeAt(start - 1), weightOfOldest)) | 0;
    else weightOfOldest = Math.imul(weightOfOldest, BASE);
    if (start >= 0 && window === sum && sha256(text.slice(start, end + 1)) === hash) starts.push(start);
  }
  return starts;
}
