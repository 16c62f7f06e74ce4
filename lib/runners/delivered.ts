/**
 * Marks of all that a worker has been given: results, messages and attachments. A conversation saves them with itself, so
 * the run that carries it on is given exactly what the conversation lacks.
 */
export class Delivered {
  private marks = new Set<string>();

  has(mark: string): boolean {
    return this.marks.has(mark);
  }

  /** The items that are new to the worker, which from now on count as given. */
  take<Item>(items: Item[], markOf: (item: Item) => string): Item[] {
    const news = items.filter((item) => !this.has(markOf(item)));
    for (const item of news) this.marks.add(markOf(item));
    return news;
  }

  forget(mark: string): void {
    this.marks.delete(mark);
  }

  save(): string[] {
    return [...this.marks];
  }

  restore(saved: string[] = []): void {
    this.marks = new Set(saved);
  }
}
