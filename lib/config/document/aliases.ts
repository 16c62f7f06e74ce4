import { type Document, isAlias, isCollection, isNode, isPair, isScalar, type Node } from "yaml";
import { inMegabytes, SIZES } from "../../board/limits";
import type { Typo } from "./typos";

/** Roughly what the punctuation and indentation around a value take. */
const NODE_CHARACTERS = 4;

/**
 * Puts the node that each alias names in its place, and stops at the first that cannot be. The parser's own limit
 * counts aliases and not what they stand for, and it searches the whole document for each of them.
 */
export function inlineAliases(document: Document): Typo | undefined {
  const anchors = new Map<string, Node>();
  /** What each finished anchor would take if it were written out. */
  const sizes = new Map<Node, number>();
  let total = 0;
  let fault: Typo | undefined;

  function inline(node: unknown): unknown {
    if (fault) return node;
    if (isPair(node)) return Object.assign(node, { key: inline(node.key), value: inline(node.value) });
    if (!isNode(node)) return node;
    if (isAlias(node)) {
      const named = anchors.get(node.source);
      const size = named && sizes.get(named);
      total += size ?? 0;
      const message = objection(node.source, named, size, total);
      if (message) fault = { offset: node.range?.[0] ?? 0, message };
      return named;
    }
    const before = total;
    if (node.anchor) anchors.set(node.anchor, node);
    total += NODE_CHARACTERS + (isScalar(node) ? (node.source?.length ?? 0) : 0);
    if (isCollection(node)) node.items = node.items.map(inline);
    if (node.anchor) sizes.set(node, total - before);
    return node;
  }

  inline(document.contents);
  return fault;
}

function objection(name: string, named: Node | undefined, size: number | undefined, total: number): string | undefined {
  if (!named) return `No anchor &${name} comes before *${name}. If this is text, put quotes around it.`;
  if (size === undefined) return `*${name} is inside the value that it names. Remove it.`;
  if (total <= SIZES.yamlCharacters) return undefined;
  return `With its aliases written out, this is over ${inMegabytes(SIZES.yamlCharacters)}. Repeat less, or split it.`;
}
