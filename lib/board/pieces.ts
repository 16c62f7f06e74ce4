/** Work that can be paused wherever it yields. */
export type Pausable<Result = void> = Generator<undefined, Result>;

const PIECE = 250;

/** Runs the work to its end without pausing. */
export function atOnce<Result>(work: Pausable<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Visits each item, and yields after every few. */
export function* visitEach<Item>(items: Iterable<Item>, visit: (item: Item) => void): Pausable {
  let visited = 0;
  for (const item of items) {
    visit(item);
    if (++visited % PIECE === 0) yield;
  }
}

export function* piecesOf<Item>(items: Item[], size = PIECE): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
