import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isPair,
  isScalar,
  isSeq,
  Pair,
  type Scalar,
  visit,
  YAMLMap,
  type YAMLSeq,
} from "yaml";
import { messageOf } from "../../board/refusal";
import { Anchors, isPlainObject } from "./aliases";
import { holdsName } from "./check";
import { itemsOf } from "./walk";

type Reading = { value: unknown } | { fault: { offset?: number; message: string } };

/** Like `toJS`, but it sees packed items, keeps names as they were written, and holds aliases to a limit. */
export function readValue(document: Document): Reading {
  const anchors = new Anchors();
  /** This failure is reported only if every alias can be followed, since a broken alias would cause it too. */
  let failure: string | undefined;

  function read(node: unknown, isName = false): unknown {
    if (isAlias(node)) return anchors.follow(node);
    if (isPair(node)) return readPairs([node]);
    if (isScalar(node)) return anchors.note(node, () => scalarValue(node, isName));
    if (isSeq(node)) return anchors.note(node, () => readList(node, isName));
    return isMap(node) ? anchors.note(node, () => readMap(node)) : null;
  }

  function readList(list: YAMLSeq, holdsNames: boolean): unknown {
    // The copy has no room to grow, which in a short list is most of its memory.
    const items = Array.from(itemsOf(list), (item) => read(item, holdsNames && isScalar(item))).slice();
    return list.tag === "tag:yaml.org,2002:omap" ? new Map(items.filter(isPlainObject).flatMap(Object.entries)) : items;
  }

  function readMap(map: YAMLMap): unknown {
    const object = readPairs(itemsOf(map));
    return map.tag === "tag:yaml.org,2002:set" ? new Set(Object.keys(object)) : object;
  }

  function readPairs(pairs: Iterable<Pair>): Record<string, unknown> {
    const object: Record<string, unknown> = {};
    for (const { key, value } of pairs) {
      const name = read(key, isScalar(key) && typeof key.value === "number");
      const item = read(value, isScalar(key) && holdsName(String(name)));
      if (typeof name === "symbol" || (name === "<<" && isScalar(key) && key.type === "PLAIN")) merge(item, object);
      else put(object, typeof name === "object" && name ? keyAsText(key) : String(name ?? ""), item);
    }
    return object;
  }

  function merge(sources: unknown, object: Record<string, unknown>): void {
    for (const source of [sources].flat()) {
      if (!isPlainObject(source)) failure ??= "Merge sources must be maps or map aliases";
      else for (const [key, item] of Object.entries(source)) if (!Object.hasOwn(object, key)) put(object, key, item);
    }
  }

  /** In `{{name}}`, the key is itself a set of keys. Its writer is shown it as the library would write it. */
  function keyAsText(key: unknown): string {
    if (anchors.fault) return "";
    const map = new YAMLMap();
    map.items.push(new Pair(key));
    visit(map, (_, node) => {
      if (isCollection(node)) node.items = [...itemsOf<unknown>(node)];
      if (isPair(node) && isScalar(node.key) && typeof node.key.value === "number") node.key.value = node.key.source;
      return isAlias(node) ? document.createNode(anchors.valueNamed(node.source)) : undefined;
    });
    try {
      return Object.keys(map.toJS(document))[0] ?? "";
    } catch (error) {
      failure ??= messageOf(error);
      return "";
    }
  }

  const value = read(document.contents);
  if (anchors.fault) return { fault: anchors.fault };
  return failure ? { fault: { message: `Its anchors cannot be expanded: ${failure}.` } } : { value };
}

function scalarValue({ value, source }: Scalar, isName: boolean): unknown {
  return isName && value !== null && source ? source : value;
}

/** Assigning to `__proto__` would set the prototype. */
function put(object: Record<string, unknown>, key: string, value: unknown): void {
  if (key in object)
    Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
  else object[key] = value;
}
