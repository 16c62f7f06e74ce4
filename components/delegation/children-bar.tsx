import { Network } from "lucide-react";
import { use } from "react";
import { countOf, sharesOf } from "@/components/status/shares";
import { SegmentedBar } from "@/components/ui/progress";
import { fansOut } from "@/lib/board/fan-out";
import { progressOf } from "@/lib/contract/fan-out";
import type { CardView } from "@/lib/contract/views";
import { FamiliesContext } from "./family";

/** On a parent's face: how far its children have got, whichever columns they are in. */
export function ChildrenBar({ parent }: { parent: CardView }) {
  const children = use(FamiliesContext).get(parent.id)?.children;
  if (!children) return null;
  if (fansOut(parent))
    return (
      <span className="block space-y-1 py-0.5">
        <span className="block text-soft text-xs">{progressOf(children)}</span>
        <SegmentedBar {...sharesOf(children)} />
      </span>
    );
  return (
    <span className="block space-y-1 py-0.5">
      <span className="flex items-center gap-1.5 text-soft text-xs">
        <Network className="size-3 text-faint" />
        <span className="mr-auto">Delegated</span>
        {countOf("done", children)} of {children.length}
      </span>
      <SegmentedBar {...sharesOf(children)} />
    </span>
  );
}
