import clsx from "clsx";
import { type ReactNode, useState } from "react";

export const LIST_ROW =
  "flex h-8 w-full min-w-0 items-center gap-2 px-2.5 text-left text-sm -outline-offset-2 hover:bg-hover";

export function Section({ title, note, children }: { title: string; note?: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="space-y-1.5">
      <div className="flex items-baseline justify-between gap-3 text-sm">
        <h3 className="font-semibold">{title}</h3>
        <span className="truncate text-faint">{note}</span>
      </div>
      {children}
    </section>
  );
}

const ROWS_AT_FIRST = 8;

interface ShortListProps<Item> {
  items: Item[];
  keyOf: (item: Item) => string;
  children: (item: Item) => ReactNode;
}

/** A join may have a thousand inputs, so rows come a few at a time. */
export function ShortList<Item>({ items, keyOf, children }: ShortListProps<Item>) {
  const [shown, setShown] = useState(ROWS_AT_FIRST);
  return (
    <ul className="divide-y overflow-hidden rounded-lg border empty:hidden">
      {items.slice(0, shown).map((item) => (
        <li key={keyOf(item)}>{children(item)}</li>
      ))}
      {items.length > shown && (
        <li>
          <button type="button" className={clsx(LIST_ROW, "text-accent")} onClick={() => setShown(shown * 4)}>
            Show more ({items.length - shown} left)
          </button>
        </li>
      )}
    </ul>
  );
}
