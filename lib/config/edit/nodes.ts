import { type Document, isMap, isNode, isScalar, isSeq, type Pair, YAMLMap } from "yaml";

export interface Change {
  /** The keys as they are written. */
  path: string[];
  /** Null removes the key. */
  value: unknown;
}

export function changeNodes(document: Document, { path, value }: Change): void {
  const root = asMap(document.contents);
  document.contents = root;
  const map = path.slice(0, -1).reduce((parent, key) => {
    const pair = pairIn(parent, key) ?? append(document, parent, key);
    const child = asMap(pair.value);
    pair.value = child;
    return child;
  }, root);
  const key = path.at(-1) ?? "";
  const pair = pairIn(map, key);
  if (value !== null) assign(document, pair ?? append(document, map, key), value);
  else if (pair) remove(map, pair);
}

/** A key with nothing but comments under it has them on its empty value. */
function asMap(node: unknown): YAMLMap {
  if (isMap(node)) return node;
  const map = new YAMLMap();
  if (isNode(node)) map.commentBefore = joined(node.commentBefore, node.comment);
  return map;
}

function pairIn(map: YAMLMap, key: string): Pair | undefined {
  return map.items.find((pair) => (isScalar(pair.key) ? (pair.key.source ?? pair.key.value) : pair.key) === key);
}

function append(document: Document, map: YAMLMap, key: string): Pair {
  // An empty map can only be written as {}, which says nothing of the style that is wanted.
  if (map.items.length === 0) map.flow = false;
  const pair = document.createPair(key, null);
  map.items.push(pair);
  return pair;
}

function assign(document: Document, pair: Pair, value: unknown): void {
  const [old, node] = [pair.value, document.createNode(value)];
  if (isSeq(node)) {
    node.flow = !isSeq(old) || old.flow;
    // An item that stays keeps its comments.
    const kept = isSeq(old) ? old.items.filter(isScalar) : [];
    node.items = node.items.map((item) => (isScalar(item) && kept.find((each) => each.value === item.value)) || item);
  }
  if (isNode(old)) Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore, anchor: old.anchor });
  pair.value = node;
}

/** The comments above and below an entry stay, since they may be about anything, such as other entries turned off. */
function remove(map: YAMLMap, pair: Pair): void {
  const index = map.items.indexOf(pair);
  map.items.splice(index, 1);
  const above = isNode(pair.key) ? pair.key.commentBefore : undefined;
  const below = isMap(pair.value) && !pair.value.flow ? pair.value.comment : undefined;
  const next = map.items[index]?.key;
  if (isNode(next)) next.commentBefore = joined(above, below, next.commentBefore);
  else map.comment = joined(above, below, map.comment);
}

function joined(...comments: (string | null | undefined)[]): string | undefined {
  return comments.filter(Boolean).join("\n") || undefined;
}
