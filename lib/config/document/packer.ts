import { Composer, CST, isCollection, Parser } from "yaml";
import { Packed } from "./packed";
import { MOST_EXPLAINED } from "./syntax";

type Collection = CST.BlockMap | CST.BlockSequence | CST.FlowCollection;

export const COMPOSING = { merge: true, uniqueKeys: false, keepSourceTokens: true, logLevel: "error" } as const;

/** The parser may still move a comment from the last item of a collection to the one before it. */
const OPEN_ITEMS = 2;

/** Items with errors are composed again at each level above them, so the levels must be few. */
const LEVELS = 32;

/** A piece may have an error that the whole document does not, so a few extra errors are kept. */
const ENOUGH_ERRORS = 2 * MOST_EXPLAINED;

/** Takes the finished items out of the collections that a parser has open, and leaves one stand-in for each piece. */
export class Packer {
  readonly directives: CST.Directive[] = [];
  /** The index at which the next piece of a collection begins, and the offset at which the last one ended. */
  private readonly progress = new WeakMap<Collection, { index: number; offset: number }>();
  private readonly errorOffsets = new Set<number>();

  constructor(
    private readonly text: string,
    private readonly pieceCharacters: number,
  ) {}

  packFinished(stack: CST.Token[]): void {
    for (const [level, token] of stack.slice(0, LEVELS).entries()) {
      if (CST.isCollection(token) && !awaitsTagged(stack[level - 1])) this.pack(token);
    }
  }

  private pack(collection: Collection): void {
    const items: CST.CollectionItem[] = collection.items;
    const { index, offset } = this.progress.get(collection) ?? { index: 0, offset: collection.offset };
    const count = items.length - OPEN_ITEMS - index;
    const [last, next] = [items[index + count - 1], items[index + count]];
    if (count < 1 || !(last?.sep || last?.value) || offsetOf(next) - offset < this.pieceCharacters) return;

    // How an item is read depends on what comes before it, such as whether it needs a comma.
    const lead = index > 0 ? [standIn(collection, offset, [])] : [];
    const { node, errors } = this.compose(collection, [...lead, ...items.slice(index, index + count)]);
    const end = node?.range[1] ?? offset;
    // The first errors stay where they are, to be found in their order and their context when the whole is composed.
    if (!node || (errors.length > 0 && !this.hasEnoughErrorsBefore(offset))) {
      for (const { pos } of errors.slice(0, ENOUGH_ERRORS)) this.errorOffsets.add(pos[0]);
      this.progress.set(collection, { index: index + count, offset: end });
      return;
    }
    const marks: CST.SourceToken["type"][] = [];
    if (collection.type === "flow-collection") {
      if (index > 0) marks.push("comma");
      // The collection may yet turn out to be a key, which must be on one line.
      if (this.text.slice(offset, end).includes("\n")) marks.push("newline");
    }
    items.splice(index, count, standIn(collection, end, marks, new Packed(node.items.slice(lead.length))));
    this.progress.set(collection, { index: index + 1, offset: end });
  }

  /** Composes some of a collection's items as a document of their own. */
  private compose(collection: Collection, items: CST.CollectionItem[]) {
    const isFlow = collection.type === "flow-collection";
    const start = [mark("doc-start", 0), mark("newline", 0)];
    // The parser puts the last touches to a collection's items as it closes it.
    const parser = new Parser();
    parser.stack.push({ type: "document", offset: 0, start }, { ...collection, items, end: [] } as Collection);
    const [document] = new Composer(COMPOSING).compose([...this.directives, ...parser.end()]);
    const directive = this.directives.at(-1);
    const body = directive ? directive.offset + directive.source.length : 0;
    const errors = document?.errors.filter(({ pos }) => pos[0] >= body) ?? [];
    // With no closing bracket, its range ends where its last item does. The last error is about that bracket.
    if (isFlow) errors.pop();
    return { node: isCollection(document?.contents) ? document.contents : undefined, errors };
  }

  private hasEnoughErrorsBefore(offset: number): boolean {
    return [...this.errorOffsets].filter((each) => each < offset).length >= ENOUGH_ERRORS;
  }
}

/** A tag such as `!!set` changes how the items of the collection after it are composed. */
function awaitsTagged(parent: CST.Token | undefined): boolean {
  const item = CST.isCollection(parent) ? parent.items.at(-1) : undefined;
  const before = parent?.type === "document" ? parent.start : (item?.sep ?? item?.start);
  return before?.some(({ type }) => type === "tag") ?? false;
}

function offsetOf(item: CST.CollectionItem | undefined): number {
  return (item?.start[0] ?? item?.key ?? item?.sep?.[0] ?? item?.value)?.offset ?? 0;
}

/** An empty item of the collection's kind, which takes up no text. */
function standIn(collection: Collection, offset: number, marks: CST.SourceToken["type"][], packed?: Packed) {
  const empty = { type: "scalar", offset, indent: collection.indent, source: "" } as const;
  const head = { ...empty, packed };
  const start = [...marks, "space" as const].map((type) => mark(type, offset));
  if (collection.type === "block-seq") return { start: [mark("seq-item-ind", offset)], value: head };
  if (collection.type === "flow-collection" && collection.start.source === "[") return { start, value: head };
  return { start, key: head, sep: [mark("map-value-ind", offset)], value: empty };
}

function mark(type: CST.SourceToken["type"], offset: number): CST.SourceToken {
  return { type, offset, indent: 0, source: "" };
}
