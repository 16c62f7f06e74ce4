import { hash } from "node:crypto";
import { customAlphabet, nanoid } from "nanoid";

// No vowels, so that no id spells a word, and no characters that look alike.
const LETTERS = "bcdfghjkmnpqrstvwxz";
const ID_CHARACTERS = 11;
const IDS_PER_INITIAL = 200;
const letter = customAlphabet(LETTERS, 1);
const rest = customAlphabet(`${LETTERS}23456789`, ID_CHARACTERS - 1);

/** Starts with a letter, so that YAML and spreadsheets never take it for a number. */
export function newId(): string {
  return letter() + rest();
}

/**
 * Ids for cards that are made together. They are in order, and share a few initials, so that each commit of the swarm changes a few pages
 * of every index and not all of them. They are still far enough apart that four characters nearly always tell one.
 */
export function newIds(count: number): string[] {
  const initials = Array.from({ length: Math.ceil(count / IDS_PER_INITIAL) }, () => letter());
  return Array.from({ length: count }, (_, index) => initials[index % initials.length] + rest()).sort();
}

/** It begins as the other does. So what belongs to neighbouring cards lies on the same few pages of an index. */
export function newIdNear(id: string): string {
  return id.slice(0, 2) + rest(ID_CHARACTERS - 2);
}

export function newToken(): string {
  return `mst_${nanoid(43)}`;
}

/** It has the shape of any other token, and begins with the run's id. So the run is found without an index of tokens. */
export function newRunToken(runId: string): string {
  return `mst_${runId}${nanoid(43 - runId.length)}`;
}

export function runIdIn(token: string): string {
  return token.slice("mst_".length, "mst_".length + ID_CHARACTERS);
}

export function sha256(text: string): string {
  return hash("sha256", text);
}
