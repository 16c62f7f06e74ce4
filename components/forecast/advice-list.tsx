import { Lightbulb, Zap } from "lucide-react";
import type { ReactNode } from "react";
import { ActionButton } from "@/components/actions/perform";
import { usePendingVerbs } from "@/components/data/verbs";
import type { Advice } from "@/lib/board/forecast";
import { formatSeconds } from "./words";

interface AdviceListProps {
  advice: Advice[];
  /** The control that makes a piece's edits. */
  apply: (advice: Advice) => ReactNode;
}

export function AdviceList({ advice, apply }: AdviceListProps) {
  if (advice.length === 0) return null;
  return (
    <ul aria-label="Advice" className="divide-y divide-green/20 rounded-lg border border-green/25 bg-green/5">
      {advice.map((piece) => (
        <li key={piece.id} className="flex flex-wrap items-start justify-end gap-2 px-3 py-2">
          <Lightbulb className="mt-[3px] text-green" />
          <div className="wrap-anywhere min-w-52 flex-1">
            <p>
              <strong className="font-semibold text-green">Save {formatSeconds(piece.savesSeconds)}.</strong>{" "}
              {piece.text}
            </p>
            <p className="text-sm text-soft">This assumes {piece.assumes}.</p>
          </div>
          {piece.edits.length > 0 && apply(piece)}
        </li>
      ))}
    </ul>
  );
}

export function ApplyToSwarm({ swarmId, advice }: { swarmId: string; advice: Advice }) {
  const applying = usePendingVerbs().some(({ name }) => name === "applyAdvice");
  const verb = { name: "applyAdvice", input: { id: swarmId, advice: advice.id } } as const;
  return <ActionButton action={{ label: "Apply", icon: Zap, verb }} disabled={applying} />;
}
