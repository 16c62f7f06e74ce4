import { deflateRawSync, inflateRawSync } from "node:zlib";
import { Alias, isAlias, isCollection, isMap, isNode, isPair, isScalar, Pair, Scalar, YAMLMap, YAMLSeq } from "yaml";

type Marks = { anchor?: string; tag?: string; value?: unknown; isMerge?: true };

/** A number stands for a node that is kept as it is. */
type Row =
  | number
  | [kind: "pair", key: Row, value: Row]
  | [kind: "alias", start: number, end: number, name: string]
  | [kind: "map" | "seq", start: number, end: number, flow: boolean, items: Row[], anchor?: string]
  | [kind: Scalar.Type, start: number, end: number, source: string, marks?: Marks];

/**
 * Some items of a collection, as compressed JSON. That is also outside the heap, which V8 lets grow to four times what
 * is alive in it. Comments are left out, and of each node's range only its start and the end of its value are kept.
 */
export class Packed {
  private readonly kept: unknown[] = [];
  private readonly rows: Uint8Array;

  constructor(items: unknown[]) {
    const json = JSON.stringify(items.map((item) => this.rowOf(item)));
    // The result is copied, because zlib returns a view of a much larger buffer.
    this.rows = new Uint8Array(deflateRawSync(json, { level: 1 }));
  }

  /** Makes the nodes anew each time. */
  unpack(): unknown[] {
    const rows: Row[] = JSON.parse(inflateRawSync(this.rows).toString());
    return rows.map((row) => this.nodeOf(row));
  }

  private rowOf(node: unknown): Row {
    // A key that is a collection becomes text, for which every detail of it counts.
    if (isPair(node) && !isCollection(node.key)) return ["pair", this.rowOf(node.key), this.rowOf(node.value)];
    if (!isNode(node) || !node.range || packedIn(node)) return this.keep(node);
    const [start, end] = node.range;
    if (isAlias(node)) return ["alias", start, end, node.source];
    if (isCollection(node)) {
      if (node.tag) return this.keep(node);
      const items = node.items.map((item) => this.rowOf(item));
      const row: Row = [isMap(node) ? "map" : "seq", start, end, node.flow === true, items];
      if (node.anchor) row[5] = node.anchor;
      return row;
    }
    const { type, source, value, anchor, tag } = node;
    if (!type || source === undefined) return this.keep(node);
    if (value === source && !anchor && !tag) return [type, start, end, source];
    if (typeof value === "symbol") return [type, start, end, source, { anchor, tag, isMerge: true }];
    return survivesJson(value) ? [type, start, end, source, { anchor, tag, value }] : this.keep(node);
  }

  private keep(node: unknown): Row {
    return this.kept.push(node) - 1;
  }

  private nodeOf(row: Row): unknown {
    if (typeof row === "number") return this.kept[row];
    if (row[0] === "pair") return new Pair(this.nodeOf(row[1]), this.nodeOf(row[2]));
    const node = this.unplaced(row);
    node.range = [row[1], row[2], row[2]];
    return node;
  }

  private unplaced(row: Exclude<Row, number | ["pair", Row, Row]>) {
    switch (row[0]) {
      case "alias":
        return new Alias(row[3]);
      case "map":
      case "seq": {
        const collection: YAMLMap | YAMLSeq = row[0] === "map" ? new YAMLMap() : new YAMLSeq();
        collection.flow = row[3];
        collection.items = row[4].map((item) => this.nodeOf(item));
        collection.anchor = row[5];
        return collection;
      }
      default: {
        const [type, , , source, marks] = row;
        const scalar = new Scalar(marks ? (marks.isMerge ? Symbol("<<") : marks.value) : source);
        scalar.type = type;
        scalar.source = source;
        scalar.anchor = marks?.anchor;
        scalar.tag = marks?.tag;
        return scalar;
      }
    }
  }
}

function survivesJson(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0);
  return value === null || typeof value === "string" || typeof value === "boolean";
}

/** The items that a node stands in for, if it is a stand-in. The composer hands them on with the node's token. */
export function packedIn(node: unknown): Packed | undefined {
  const token = isScalar(node) ? node.srcToken : undefined;
  return token && "packed" in token && token.packed instanceof Packed ? token.packed : undefined;
}
