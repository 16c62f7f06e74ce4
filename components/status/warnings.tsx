import clsx from "clsx";
import { ChevronRight, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { TONES } from "@/components/ui/tone";
import { count } from "@/lib/board/words";

/** One line until it is clicked: a warning may stand for as long as its swarm runs, and the cards need the room. */
export function Warnings({ warnings }: { warnings: string[] }) {
  const [open, setOpen] = useState(false);
  const distinct = [...new Set(warnings)];
  if (distinct.length === 0) return null;
  return (
    <div className={clsx("rounded-lg border border-current/20 bg-current/5 text-sm", TONES.amber)}>
      <button
        type="button"
        aria-expanded={open}
        className="flex h-8 w-full items-center gap-1.5 rounded-lg px-3"
        onClick={() => setOpen(!open)}
      >
        <TriangleAlert />
        <span className="shrink-0 font-medium">{count(distinct.length, "warning")}</span>
        {!open && <span className="ml-1 truncate text-ink">{distinct[0]}</span>}
        <ChevronRight className={clsx("ml-auto text-faint", open && "rotate-90")} />
      </button>
      {open && (
        <ul
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          tabIndex={0}
          className="wrap-anywhere max-h-[30dvh] list-disc space-y-0.5 overflow-y-auto pr-3 pb-2.5 pl-8 text-ink marker:text-faint"
        >
          {distinct.map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      )}
    </div>
  );
}
