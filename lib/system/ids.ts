import { hash } from "node:crypto";
import { customAlphabet, nanoid } from "nanoid";

// No vowels, so that no id spells a word, and no characters that look alike.
const LETTERS = "bcdfghjkmnpqrstvwxz";
const ID_CHARACTERS = 11;
const letter = customAlphabet(LETTERS, 1);
const rest = customAlphabet(`${LETTERS}23456789`, ID_CHARACTERS - 1);

/** Starts with a letter, so that YAML and spreadsheets never take it for a number. */
export function newId(): string {
  return letter() + rest();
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
