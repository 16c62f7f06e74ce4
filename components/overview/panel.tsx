import Link from "next/link";
import { type ReactNode, useId, useState } from "react";
import { Chip } from "@/components/ui/chip";

interface PanelProps {
  title: string;
  total?: number;
  note?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, total, note, action, children }: PanelProps) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="min-w-0">
      <div className="mb-1.5 flex min-h-7 items-center gap-2 px-1">
        <h2 id={id} className="shrink-0 font-semibold">
          {title}
        </h2>
        {Boolean(total) && <span className="text-faint">{total?.toLocaleString("en")}</span>}
        {note && <span className="truncate text-faint text-sm">{note}</span>}
        <span className="ml-auto shrink-0">{action}</span>
      </div>
      <div className="overflow-clip rounded-xl border bg-raised shadow-card">{children}</div>
    </section>
  );
}

const ROWS_AT_FIRST = 6;

/** `total` is more than the rows when the server has left some out. */
export function Rows({ rows, total, empty }: { rows: ReactNode[]; total: number; empty: string }) {
  const [isOpen, setOpen] = useState(false);
  if (rows.length === 0) return <p className="px-4 py-5 text-center text-faint">{empty}</p>;
  const shown = isOpen ? rows : rows.slice(0, ROWS_AT_FIRST);
  const foot = "block w-full border-t px-4 py-2 text-center text-sm text-soft";
  return (
    <>
      <ul className="divide-y">{shown}</ul>
      {shown.length < rows.length ? (
        <button type="button" className={`${foot} -outline-offset-2 hover:bg-hover`} onClick={() => setOpen(true)}>
          Show {rows.length - shown.length} more
        </button>
      ) : (
        total > rows.length && <p className={foot}>And {(total - rows.length).toLocaleString("en")} more.</p>
      )}
    </>
  );
}

interface RowProps {
  href: string;
  icon: ReactNode;
  title: string;
  /** Left out when there is only one. */
  board?: string;
  aside?: ReactNode;
  children: ReactNode;
}

export function Row({ href, icon, title, board, aside, children }: RowProps) {
  return (
    <li>
      <Link prefetch={false} href={href} className="flex gap-2.5 px-4 py-2.5 -outline-offset-2 hover:bg-hover">
        <span className="flex h-5 shrink-0 items-center">{icon}</span>
        <span className="min-w-0 flex-1 space-y-1">
          <span className="flex items-center gap-2">
            <span className="truncate font-medium">{title}</span>
            {board && <Chip className="max-w-24 shrink-0">{board}</Chip>}
            <span className="ml-auto shrink-0 text-sm text-soft">{aside}</span>
          </span>
          <span className="block text-faint text-sm">{children}</span>
        </span>
      </Link>
    </li>
  );
}
