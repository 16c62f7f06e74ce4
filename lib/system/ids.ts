import { hash } from "node:crypto";
import { customAlphabet, nanoid } from "nanoid";

// No vowels, so that no id spells a word, and no characters that look alike.
const LETTERS = "bcdfghjkmnpqrstvwxz";
const letter = customAlphabet(LETTERS, 1);
const rest = customAlphabet(`${LETTERS}23456789`, 10);

/** Starts with a letter, so that YAML and spreadsheets never take it for a number. */
export function newId(): string {
  return letter() + rest();
}

export function newToken(): string {
  return `mst_${nanoid(43)}`;
}

export function sha256(text: string): string {
  return hash("sha256", text);
}
