import { useReactFlow } from "@xyflow/react";
import { Scan, ZoomIn, ZoomOut } from "lucide-react";
import { CriticalMark } from "@/components/status/critical";
import { IconButton } from "@/components/ui/button";

export function Toolbar({ forecast }: { forecast: boolean }) {
  const { zoomIn, zoomOut, fitView } = useReactFlow();
  return (
    <div className="flex shrink-0 items-center gap-1 px-3 py-2 md:px-4">
      <ul
        aria-label="Legend"
        className="flex flex-1 flex-wrap gap-x-3.5 text-sm text-soft *:flex *:items-center *:gap-1.5"
      >
        <li>
          <CriticalMark decorative />
          Critical path{forecast && ", as forecast"}
        </li>
        <li>
          <span className="w-4 border-faint border-t" />
          Link
        </li>
        <li>
          <span className="w-4 border-faint border-t border-dashed" />
          Order of phases
        </li>
        <li className="text-faint max-xl:hidden!">
          Point at a card, or press →, to trace it. Click an arrow to read its handoff.
        </li>
      </ul>
      <IconButton label="Zoom out" icon={ZoomOut} data-repeats onClick={() => zoomOut()} />
      <IconButton label="Zoom in" icon={ZoomIn} data-repeats onClick={() => zoomIn()} />
      <IconButton label="Show everything" icon={Scan} onClick={() => fitView({ maxZoom: 1, padding: 0.04 })} />
    </div>
  );
}
