import clsx from "clsx";
import { FlagList } from "@/components/flags/flag-list";
import { Settle } from "@/components/flags/settle";
import { awaitsAcceptance } from "@/components/status/flags";
import { openingLine } from "@/components/ui/text";
import { ResultFacts } from "./result-facts";
import type { Stop } from "./stops";
import type { Seen } from "./use-seen";

/** A card's claim beside the facts. The whole of that opens its diff. */
export function StopRow({ stop, seen, onOpen }: { stop: Stop; seen: Seen; onOpen: () => void }) {
  const { card, result } = stop;
  const isSeen = seen.has(stop);
  return (
    <li>
      <div className="relative flex hover:bg-hover">
        <label className="relative z-1 shrink-0 cursor-pointer py-3.5 pr-3 pl-3 md:pl-4">
          <input
            type="checkbox"
            aria-label={`Seen: ${card.title}`}
            title="Seen"
            checked={isSeen}
            className="block size-4 cursor-pointer accent-accent-solid"
            onChange={(event) => seen.mark(stop, event.target.checked)}
          />
        </label>
        <div className="flex min-w-0 flex-1 gap-x-6 gap-y-2 py-3 pr-3 max-md:flex-col md:items-start md:pr-4">
          <div className="min-w-0 flex-1">
            <button
              type="button"
              className={clsx(
                "wrap-anywhere rounded text-left after:absolute after:inset-0",
                isSeen ? "font-medium text-soft" : "font-semibold",
              )}
              onClick={onOpen}
            >
              {card.title}
            </button>
            <p className={clsx("wrap-anywhere line-clamp-2", isSeen ? "text-faint" : "text-soft")}>
              {openingLine(result.text) || "It gave no summary."}
            </p>
          </div>
          <ResultFacts result={result} className="grid shrink-0 grid-cols-[9.5rem_auto] md:w-72 md:pt-0.5" />
        </div>
      </div>
      {card.flags.length > 0 && (
        <div className="space-y-2 pr-3 pb-3 pl-10 md:pr-4 md:pl-11">
          <FlagList flags={card.flags} />
          {awaitsAcceptance(card) && <Settle card={card} />}
        </div>
      )}
    </li>
  );
}
