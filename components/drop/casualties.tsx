import { ShortList } from "@/components/card/section";
import { StatusIcon } from "@/components/status/status";
import { count } from "@/lib/board/words";
import type { DropView } from "@/lib/contract/drops";

/** The cards that go with the first, each with its reason. */
export function Casualties({ cards: [, ...others] }: Pick<DropView, "cards">) {
  if (others.length === 0) return <p className="text-soft">No other card goes with it.</p>;
  return (
    <section aria-label="Goes with it" className="space-y-1.5">
      <h3 className="font-semibold text-sm">
        {count(others.length, "card")} {others.length === 1 ? "goes" : "go"} with it
      </h3>
      <ShortList items={others} keyOf={({ id }) => id}>
        {({ title, status, why }) => (
          <div className="grid grid-cols-[auto_1fr] items-center gap-x-2.5 px-3 py-2">
            <StatusIcon status={status} />
            <span className="truncate font-medium">{title}</span>
            <span className="wrap-anywhere col-start-2 text-faint text-sm">{why}</span>
          </div>
        )}
      </ShortList>
    </section>
  );
}
