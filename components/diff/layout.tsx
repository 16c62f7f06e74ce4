import { Columns2, Rows2 } from "lucide-react";
import { type PointerEvent, useSyncExternalStore } from "react";
import { z } from "zod";
import { useRemembered } from "@/components/data/remembered";
import type { Layout } from "./rows";

const LAYOUTS = [
  { value: "unified", label: "Unified", icon: Rows2 },
  { value: "split", label: "Side by side", icon: Columns2 },
] as const;
const layoutsSchema = z.array(z.enum(["unified", "split"]));
/** Tailwind's `lg`, below which the switch is hidden. */
const ROOM_FOR_TWO = "(width >= 64rem)";

/** The one that this person chose last, where the window has room for it. */
export function useLayout(): [Layout, (layout: Layout) => void] {
  const [[chosen = "unified"], remember] = useRemembered("diff layout", layoutsSchema);
  const hasRoom = useSyncExternalStore(watchRoom, () => matchMedia(ROOM_FOR_TWO).matches);
  return [hasRoom ? chosen : "unified", (layout) => remember([layout])];
}

function watchRoom(listener: () => void) {
  const query = matchMedia(ROOM_FOR_TWO);
  query.addEventListener("change", listener);
  return () => query.removeEventListener("change", listener);
}

export function LayoutSwitch({ layout, onChoose }: { layout: Layout; onChoose: (layout: Layout) => void }) {
  return (
    <fieldset aria-label="Layout" className="ml-1 flex shrink-0 rounded-md bg-hover p-0.5 max-lg:hidden">
      {LAYOUTS.map(({ value, label, icon: Icon }) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === layout}
          className="flex h-6 items-center gap-1.5 rounded-[5px] px-2 font-medium text-sm text-soft hover:text-ink aria-pressed:bg-raised aria-pressed:text-ink aria-pressed:shadow-card"
          onClick={() => onChoose(value)}
        >
          <Icon />
          {label}
        </button>
      ))}
    </fieldset>
  );
}

/** Keeps a selection to the side on which it began, so that what is copied is one version of the code. */
export function selectWithinSide({ target, currentTarget }: PointerEvent<HTMLElement>): void {
  const side = target instanceof Element ? target.closest("[data-side]")?.getAttribute("data-side") : undefined;
  currentTarget.dataset.selecting = side ?? "";
}
