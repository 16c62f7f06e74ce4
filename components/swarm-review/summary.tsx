import clsx from "clsx";
import { CheckCheck, ListChecks } from "lucide-react";
import { Counts } from "@/components/diff/figures";
import { Button } from "@/components/ui/button";
import { SegmentedBar } from "@/components/ui/progress";
import { isOnSwarmsBranch } from "@/lib/board/fan-out";
import { sum } from "@/lib/board/lists";
import { count } from "@/lib/board/words";
import type { Stop } from "./stops";

interface SummaryProps {
  stops: Stop[];
  unseen: number;
  onWalk: () => void;
}

/** How much there is to read, how far the reviewer has got, and the way on. */
export function Summary({ stops, unseen, onWalk }: SummaryProps) {
  const seen = stops.length - unseen;
  const changes = stops.flatMap(({ card, result }) => (isOnSwarmsBranch(card) && result.change) || []);
  const progress = `${seen.toLocaleString("en")} of ${stops.length.toLocaleString("en")} seen`;
  const Icon = unseen > 0 ? ListChecks : CheckCheck;
  return (
    <section aria-label="Progress" className="space-y-3.5">
      <div className="flex flex-wrap items-center gap-3">
        <span
          className={clsx(
            "grid size-10 shrink-0 place-items-center rounded-xl bg-current/10",
            unseen > 0 ? "text-accent" : "text-green",
          )}
        >
          <Icon className="size-5" />
        </span>
        <div className="min-w-0 flex-1 basis-56">
          <h2 className="font-semibold text-xl tracking-tight">
            {unseen > 0 ? `${count(unseen, "card")} to look at` : "You have seen it all"}
          </h2>
          <p className="flex flex-wrap items-baseline gap-x-2.5 text-faint text-sm">
            {progress}
            <Counts added={sum(changes, ({ added }) => added)} removed={sum(changes, ({ removed }) => removed)} />
          </p>
        </div>
        <Button variant={unseen > 0 ? "primary" : "plain"} shortcut="J" className="max-sm:w-full" onClick={onWalk}>
          {unseen === 0 ? "Read them again" : seen > 0 ? "Go on reading" : "Start reading"}
        </Button>
      </div>
      <SeenBar seen={seen} unseen={unseen} label={progress} />
    </section>
  );
}

function SeenBar({ seen, unseen, label }: { seen: number; unseen: number; label: string }) {
  const shares = [
    { name: "seen", amount: seen, tone: "green" as const },
    { name: "unseen", amount: unseen, tone: "neutral" as const },
  ];
  return <SegmentedBar label={label} shares={shares.filter(({ amount }) => amount > 0)} />;
}
