import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";

const FIRST_ROWS = 8;
const MORE_ROWS = 100;

const SHEET = "overflow-hidden rounded-xl border bg-raised shadow-card";

interface PartProps {
  title: string;
  amount?: number;
  note?: string;
  children: ReactNode;
}

export function Part({ title, amount, note, children }: PartProps) {
  return (
    <section aria-label={title} className="space-y-2.5">
      <div className="flex flex-wrap items-baseline gap-x-2">
        <h2 className="font-semibold text-lg tracking-tight">{title}</h2>
        {amount !== undefined && <span className="text-faint">{amount.toLocaleString("en")}</span>}
        {note && <p className="text-faint text-sm max-sm:w-full sm:ml-auto">{note}</p>}
      </div>
      {children}
    </section>
  );
}

/** The start of a list, so that no one part buries those below it. */
export function Rows<Item>({ items, children }: { items: Item[]; children: (item: Item) => ReactNode }) {
  const [shown, show] = useState(FIRST_ROWS);
  const left = items.length - shown;
  return (
    <ul className={`${SHEET} divide-y`}>
      {items.slice(0, shown).map((item) => children(item))}
      {left > 0 && (
        <li className="p-1">
          <Button variant="quiet" className="w-full" onClick={() => show(shown + MORE_ROWS)}>
            Show {left > MORE_ROWS ? `${MORE_ROWS} more of ${left.toLocaleString("en")}` : `${left} more`}
          </Button>
        </li>
      )}
    </ul>
  );
}

/** Each is a name, a figure and perhaps a remark. */
export function Facts({ facts }: { facts: [string, string, string?][] }) {
  return (
    <dl className={`${SHEET} grid grid-cols-2 md:grid-cols-4`}>
      {facts.map(([name, value, remark]) => (
        <div key={name} className="-mr-px -mb-px border-r border-b px-3 py-2.5 md:px-4">
          <dt className="text-faint text-sm">{name}</dt>
          <dd className={value === "unknown" ? "text-faint text-xl" : "font-semibold text-xl tracking-tight"}>
            {value}
          </dd>
          {remark && <dd className="wrap-anywhere text-faint text-sm">{remark}</dd>}
        </div>
      ))}
    </dl>
  );
}

/** The first column names its row. On a phone each row becomes a block, with its figures labelled. */
export function Table({ columns, rows }: { columns: string[]; rows: string[][] }) {
  if (rows.length === 0) return null;
  return (
    <div className={SHEET}>
      <table className="w-full text-sm max-sm:block">
        <thead className="border-b bg-well text-faint max-sm:sr-only">
          <tr>
            {columns.map((column) => (
              <th key={column} className="px-4 py-1.5 text-right font-medium first:text-left">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y max-sm:block">
          {rows.map(([name, ...cells]) => (
            <tr key={name} className="grid-cols-3 gap-y-1 max-sm:grid max-sm:px-3 max-sm:py-2.5">
              <th scope="row" className="wrap-anywhere col-span-3 text-left font-medium text-base sm:px-4 sm:py-2">
                {name}
              </th>
              {columns.slice(1).map((column, index) => (
                <td key={column} className="text-soft sm:whitespace-nowrap sm:px-4 sm:text-right">
                  <span aria-hidden className="block text-faint text-xs sm:hidden">
                    {column}
                  </span>
                  {cells[index]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
