import { type Document, isScalar, visit } from "yaml";

export interface Slip {
  offset: number;
  message: string;
}

/** Finds what the parser lets through, although it would not mean what its writer meant. */
export function findSlips(document: Document): Slip[] {
  const slips: Slip[] = [];
  visit(document, {
    // The parser's own search for repeated keys compares each with every other.
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const { key } of items) {
        if (!isScalar(key) || typeof key.value === "symbol") continue;
        const message = "This key is already set above. Remove one of the two.";
        if (seen.has(String(key.value))) slips.push({ offset: key.range?.[0] ?? 0, message });
        seen.add(String(key.value));
      }
    },
    // `run: ! grep TODO` would lose its "!", and with it the point of the command.
    Scalar(_, { tag, range }) {
      const message = 'YAML drops a "!" at the start of a value. Put quotes around the value.';
      if (tag?.startsWith("!")) slips.push({ offset: range?.[0] ?? 0, message });
    },
  });
  return slips.sort((a, b) => a.offset - b.offset);
}
