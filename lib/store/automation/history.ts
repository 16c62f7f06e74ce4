export interface Paging {
  limit: number;
  cursor?: string;
}

/** Reads a page of rows, newest first. `read` gives rows that are placed before `before`, up to `limit` of them. */
export function pageOf<Row>(
  { limit, cursor }: Paging,
  read: (bounds: { before: number; limit: number }) => { row: Row; place: number }[],
): { rows: Row[]; next: string | null } {
  const found = read({ before: Number(cursor ?? Number.MAX_SAFE_INTEGER), limit: limit + 1 });
  const page = found.slice(0, limit);
  return { rows: page.map(({ row }) => row), next: found.length > limit ? String(page.at(-1)?.place) : null };
}
