import { type Document, isAlias, isMap, isNode, isPair, isScalar, isSeq, type Node, type Pair } from "yaml";
import type { Fault, Path } from "../../board/refusal";
import { spelling } from "./check";
import type { ParsedYaml } from "./parse";
import { headOf, itemsOf, startOf, walk } from "./walk";

/** A fault, and the offset that its path has led to so far. */
interface Trail {
  fault: Fault;
  offset: number;
}

type Step = Path[number];

/** Follows each fault's path as far as it goes. All go together, so that a long collection is unpacked only once. */
export function locateFaults({ document, lines }: ParsedYaml, faults: Fault[]): Fault[] {
  let targets: Map<number, Node | undefined> | undefined;

  function resolved(node: unknown): unknown {
    if (!isAlias(node)) return node;
    targets ??= targetsOfAliases(document);
    return targets.get(startOf(node));
  }

  function follow(node: unknown, trails: Trail[], depth: number): void {
    const byStep = new Map<Step, Trail[]>();
    for (const trail of trails) {
      const step = trail.fault.path[depth];
      if (step === undefined) continue;
      if (!byStep.has(step)) byStep.set(step, []);
      byStep.get(step)?.push(trail);
    }
    if (byStep.size === 0) return;
    for (const [step, child] of childrenAt(resolved(node), [...byStep.keys()])) {
      const [head, group = []] = [resolved(headOf(child)), byStep.get(step)];
      if (!isNode(head)) continue;
      for (const trail of group) trail.offset = head.range?.[0] ?? trail.offset;
      follow(isPair(child) ? child.value : child, group, depth + 1);
    }
  }

  function* childrenAt(node: unknown, steps: Step[]): Iterable<[Step, unknown]> {
    if (isMap(node)) yield* pairsAt(itemsOf(node), steps);
    if (!isSeq(node)) return;
    const wanted = new Map<number, Step[]>();
    for (const step of steps) wanted.set(Number(step), [...(wanted.get(Number(step)) ?? []), step]);
    let index = 0;
    for (const item of itemsOf(node)) for (const step of wanted.get(index++) ?? []) yield [step, item];
  }

  /** For each step, the first key that is written like it, or else the first that is spelt like it. */
  function* pairsAt(pairs: Iterable<Pair>, steps: Step[]): Iterable<[Step, unknown]> {
    const wanted = new Set(steps.map((step) => spelling(String(step))));
    const [exact, alike] = [new Map<Step, Pair>(), new Map<string, Pair>()];
    for (const pair of pairs) {
      const key = resolved(pair.key);
      if (!isScalar(key)) continue;
      const name = String(typeof key.value === "number" ? key.source : key.value);
      if (!wanted.has(spelling(name))) continue;
      if (!exact.has(name)) exact.set(name, pair);
      if (!alike.has(spelling(name))) alike.set(spelling(name), pair);
    }
    for (const step of steps) yield [step, exact.get(step) ?? alike.get(spelling(String(step)))];
  }

  const trails = faults.map((fault) => ({ fault, offset: startOf(document.contents) }));
  follow(document.contents, trails, 0);
  return trails
    .map(({ fault, offset }) => ({ ...fault, line: lines.linePos(offset).line }))
    .sort((a, b) => a.line - b.line);
}

/** The node that each alias names, by the alias's offset. */
function targetsOfAliases(document: Document): Map<number, Node | undefined> {
  const anchored = new Map<string, Node>();
  const targets = new Map<number, Node | undefined>();
  walk(document, (node) => {
    if (isAlias(node)) targets.set(startOf(node), anchored.get(node.source));
    else if (isNode(node) && node.anchor) anchored.set(node.anchor, node);
  });
  return targets;
}
