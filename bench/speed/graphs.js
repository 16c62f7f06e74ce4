/* The shapes of work. Each is a list of `{key, after}`, with every prerequisite ahead of what waits for it. */

const numbered = (count, afterOf) =>
  Array.from({ length: count }, (_, index) => ({ key: `c${index}`, after: afterOf(index).map((at) => `c${at}`) }));

export const chain = (count) => numbered(count, (index) => (index > 0 ? [index - 1] : []));

export function fanOut(count) {
  const branches = numbered(count, () => []);
  return [...branches, { key: "join", after: branches.map(({ key }) => key) }];
}

/** Five edges to a card, on average. The first hundred wait for nothing, and the next hundred make up for that. */
export function tangle(count) {
  return numbered(count, (index) => {
    const edges = index < 100 ? 0 : index < 200 ? 10 : 5;
    return Array.from({ length: edges }, (_, edge) => index - 1 - ((index * 31 + edge * 9) % 99));
  });
}

/** A spread would give each card a hidden class of its own on Node 20, which no plan that is parsed has. */
export const planOf = (graph, card) => ({
  workspace: "dir",
  cards: graph.map((node) => Object.assign({}, node, card)),
});
