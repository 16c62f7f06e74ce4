import clsx from "clsx";
import { Check, ChevronLeft, ChevronRight } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Meter } from "@/components/ui/progress";
import { RISK_WORDS, type Stop } from "./stops";
import type { Seen } from "./use-seen";

/** Beyond this, one mark for each card would be too thin to see. */
const MOST_MARKS = 24;

interface WalkBarProps {
  route: Stop[];
  place: number;
  seen: Seen;
  /** What follows the last card. */
  end: "merge" | "finish";
  /** The card before is still on screen. */
  isLoading: boolean;
  onGo: (place: number) => void;
  onSeen: () => void;
}

export function WalkBar({ route, place, seen, end, isLoading, onGo, onSeen }: WalkBarProps) {
  const { risk = "rest" } = route[place] ?? {};
  const key = (shortcut: string) => ({ shortcut, "aria-keyshortcuts": shortcut });
  return (
    <nav aria-label="Cards" className="flex shrink-0 items-center gap-1.5 border-b bg-well px-3 py-2 md:px-4">
      <Button
        icon={ChevronLeft}
        aria-label="Previous card"
        data-repeats
        disabled={place === 0}
        onClick={() => onGo(place - 1)}
        {...key("K")}
      />
      <Button icon={ChevronRight} aria-label="Next card" data-repeats onClick={() => onGo(place + 1)} {...key("J")} />
      <p aria-live="polite" className="mr-auto ml-1.5 min-w-0 truncate text-faint text-sm">
        <span className="font-medium text-ink">
          {place + 1} of {route.length}
        </span>{" "}
        · {RISK_WORDS[risk].title}
      </p>
      <div aria-hidden className="mr-2 flex items-center gap-1 max-md:hidden">
        {route.length > MOST_MARKS ? (
          <Meter fraction={route.filter(seen.has).length / route.length} tone="green" className="w-40" />
        ) : (
          route.map((stop, index) => (
            <span
              key={stop.card.id}
              className={clsx(
                "h-1.5 rounded-full",
                index === place ? "w-6" : "w-2.5",
                seen.has(stop) ? "bg-vivid text-green" : index === place ? "bg-accent" : "bg-line-strong",
              )}
            />
          ))
        )}
      </div>
      <Button variant="primary" icon={Check} onClick={() => !isLoading && onSeen()} {...key("S")}>
        {place < route.length - 1 ? "Seen, next" : `Seen, ${end === "merge" ? "on to Merge" : "finish"}`}
      </Button>
    </nav>
  );
}
