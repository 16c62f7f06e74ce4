import { isScalar, parseDocument, visit } from "yaml";

/**
 * Between { and }, YAML reads `estimate: 1,5h` as `estimate: 1` and a key `5h` with no value, which nobody means.
 * Quotes make it the one value that it is elsewhere.
 */
export function quoteDecimalCommas(text: string): string {
  if (!/\{[^{}]{0,2000}\w: +\d+,\d/.test(text)) return text;
  const spans: [number, number][] = [];
  visit(parseDocument(text, { uniqueKeys: false, logLevel: "silent" }), {
    Map(_, { flow, items }) {
      for (const [index, { value }] of flow ? items.entries() : []) {
        if (!isScalar(value) || !value.range || items[index + 1]?.value !== null) continue;
        const number = /\d+(?:,\d+)+[a-z ]*?(?=\s*[,}])/iy;
        number.lastIndex = value.range[0];
        if (number.test(text)) spans.push([value.range[0], number.lastIndex]);
      }
    },
  });
  const cuts = [0, ...spans.flat().sort((a, b) => a - b)];
  return cuts.map((cut, index) => text.slice(cut, cuts[index + 1])).join('"');
}
