import type { PhaseView } from "@/lib/contract/views";

/** Stacked bars for cards side by side; a chain for one after another. */
export function ModeGlyph({ mode }: { mode: PhaseView["mode"] }) {
  return (
    <svg aria-hidden viewBox="0 0 20 12" fill="none" strokeLinecap="round" className="h-3 w-5 shrink-0 stroke-soft">
      {mode === "parallel" ? (
        <path d="M1 2h17M1 6h11M1 10h14" strokeWidth={2} />
      ) : (
        <g className="fill-soft">
          <path d="M2 6h16" />
          {[2.5, 10, 17.5].map((x) => (
            <circle key={x} cx={x} cy={6} r={1.9} />
          ))}
        </g>
      )}
    </svg>
  );
}
