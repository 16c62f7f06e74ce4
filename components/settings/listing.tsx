import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Unloaded } from "@/components/navigation/page";
import { Button } from "@/components/ui/button";

interface ListingProps<Item> {
  label: string;
  query: { data?: Item[]; error: Error | null };
  empty: ReactNode;
  children: (item: Item) => ReactNode;
}

export function Listing<Item>({ label, query: { data, error }, empty, children }: ListingProps<Item>) {
  if (!data) return <Unloaded what={`the ${label.toLowerCase()}`} error={error} />;
  if (data.length === 0) return <div className="rounded-xl border border-line-strong border-dashed pt-10">{empty}</div>;
  return (
    <ul aria-label={label} className="divide-y rounded-xl border bg-raised shadow-card">
      {data.map(children)}
    </ul>
  );
}

interface EntryProps {
  icon: LucideIcon;
  name: string;
  /** They stand next to the name. */
  badges?: ReactNode;
  summary: ReactNode;
  actions?: ReactNode;
  /** It is kept only for the record. */
  spent?: boolean;
  children?: ReactNode;
}

export function Entry({ icon: Icon, name, badges, summary, actions, spent, children }: EntryProps) {
  return (
    <li className="p-3 md:px-4">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <span className="grid size-8 shrink-0 place-items-center self-start rounded-lg bg-hover text-soft">
          <Icon className="size-4" />
        </span>
        <div className="min-w-44 flex-1">
          <div className="flex flex-wrap items-center gap-x-2">
            <h3 className={clsx("wrap-anywhere font-semibold", spent && "text-faint line-through")}>{name}</h3>
            {badges}
          </div>
          <p className="wrap-anywhere text-faint text-sm">{summary}</p>
        </div>
        <div className="ml-auto flex gap-1.5 empty:hidden">{actions}</div>
      </div>
      <div className="mt-2.5 space-y-2 empty:hidden md:pl-11">{children}</div>
    </li>
  );
}

export function ShowOlder({ history }: { history: { hasNextPage: boolean; fetchNextPage: () => unknown } }) {
  return history.hasNextPage && <Button onClick={() => history.fetchNextPage()}>Show older</Button>;
}
