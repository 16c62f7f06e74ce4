import { type Document, isCollection, isNode, isPair, type Node, type Pair, type YAMLMap, type YAMLSeq } from "yaml";
import { packedIn } from "./packed";

/*
 * A document from `parseYaml` has stand-ins among the items of its long collections. These unpack one of them at a
 * time, and are the only way to see all of it.
 */

/** Packed items that end before the offset `from` are passed over. */
export function itemsOf<Item>(collection: { items: Item[] }, from = 0): Iterable<Item> {
  const { items } = collection;
  return items.some((item) => packedIn(headOf(item))) ? unpacked(items, from) : items;
}

function* unpacked<Item>(items: Item[], from: number): Iterable<Item> {
  for (const item of items) {
    const head = headOf(item);
    const packed = packedIn(head);
    if (!packed) yield item;
    else if (startOf(head) >= from) yield* packed.unpack() as Item[];
  }
}

/** The key of a pair, or else the item itself. */
export function headOf(item: unknown): unknown {
  return isPair(item) ? item.key : item;
}

export function startOf(node: unknown): number {
  return (isNode(node) && node.range?.[0]) || 0;
}

/** `path` holds the nodes above this one, and changes as the walk goes on. */
type Visitor = (node: Node | Pair, path: readonly (YAMLMap | YAMLSeq | Pair)[]) => "skip" | "stop" | undefined;

/** Visits the nodes in the order of the text. Some of those that end before the offset `from` may be left out. */
export function walk(document: Document, visitor: Visitor, from = 0): void {
  const path: (YAMLMap | YAMLSeq | Pair)[] = [];

  function goesOnAfter(node: unknown): boolean {
    if (!isNode(node) && !isPair(node)) return true;
    const order = visitor(node, path);
    if (order || !(isPair(node) || isCollection(node))) return order !== "stop";
    path.push(node);
    for (const child of isPair(node) ? [node.key, node.value] : itemsOf<unknown>(node, from)) {
      if (!goesOnAfter(child)) return false;
    }
    path.pop();
    return true;
  }

  goesOnAfter(document.contents);
}
