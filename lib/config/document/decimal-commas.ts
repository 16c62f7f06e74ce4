import { isMap, isScalar } from "yaml";
import { type ParsedYaml, parseYaml } from "./parse";
import { itemsOf, startOf, walk } from "./walk";

/**
 * Between { and }, YAML reads `estimate: 1,5h` as `estimate: 1` and a key `5h` with no value, which nobody means.
 * Quotes make it the one value that it is elsewhere. `parsed` spares parsing a text again.
 */
export function quoteDecimalCommas(text: string, parsed?: ParsedYaml): string {
  if (!/: +\d+,\d/.test(text) || !/\{[^{}]{0,2000}\w: +\d+,\d/.test(text)) return text;
  const number = /\d+(?:,\d+)+[a-z ]*?(?=\s*[,}])/iy;
  const cuts = [0];
  walk((parsed ?? parseYaml(text)).document, (node) => {
    if (!isMap(node) || !node.flow) return;
    let before: unknown;
    for (const { value } of itemsOf(node)) {
      number.lastIndex = startOf(before);
      if (value === null && isScalar(before) && number.test(text)) cuts.push(startOf(before), number.lastIndex);
      before = value;
    }
  });
  cuts.sort((a, b) => a - b);
  return cuts.map((cut, index) => text.slice(cut, cuts[index + 1])).join('"');
}
