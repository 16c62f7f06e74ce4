import type { Shape } from "@/lib/board/template";

const [WIDTH, HEIGHT] = [72, 36];
const CARD = { height: 7, gap: 3.5, widest: 14 };
const [MOST_STEPS, MOST_STACKED] = [6, 3];

/** Cards that run side by side are stacked, and a dashed one stands for those that are not known yet or do not fit. */
export function ShapePicture({ shape: { phases, peers } }: { shape: Shape }) {
  const all = phases.flatMap(({ steps }) => steps);
  const steps = all.length > MOST_STEPS ? [...all.slice(0, MOST_STEPS - 1), { cards: 0, grows: true }] : all;
  const pitch = Math.min(WIDTH / steps.length, CARD.widest * 2);
  const width = Math.min(CARD.widest, pitch * 0.55);
  const left = (WIDTH - pitch * (steps.length - 1) - width) / 2;
  const columns = steps.map(({ cards, grows }, step) => {
    const size = grows ? MOST_STACKED : Math.min(cards, MOST_STACKED);
    return Array.from({ length: size }, (_, row) => ({
      x: left + step * pitch,
      y: HEIGHT / 2 + (row - (size - 1) / 2) * (CARD.height + CARD.gap * (peers ? 1.8 : 1)),
      isDashed: row >= cards || (cards > size && row === size - 1),
    }));
  });
  const links = columns.slice(1).flatMap((column, step) => {
    const middle = left + step * pitch + (width + pitch) / 2;
    const curve = (x: number, y: number) =>
      `M${x} ${y}C${middle} ${y} ${(x + middle) / 2} ${HEIGHT / 2} ${middle} ${HEIGHT / 2}`;
    return [...(columns[step] ?? []).map(({ x, y }) => curve(x + width, y)), ...column.map(({ x, y }) => curve(x, y))];
  });
  const messages = (peers ? columns : []).flatMap((column) =>
    column.slice(1).map(({ x, y }) => `M${x + width / 2} ${y - CARD.height / 2}v${-CARD.gap * 1.8}`),
  );
  return (
    <svg aria-hidden viewBox={`0 0 ${WIDTH} ${HEIGHT}`} fill="none" stroke="currentColor" className="h-9 w-18">
      <path d={links.join("")} opacity={0.5} />
      <path d={messages.join("")} strokeWidth={1.5} />
      {columns.flat().map(({ x, y, isDashed }) => (
        <rect
          key={`${x} ${y}`}
          {...{ x, width }}
          y={y - CARD.height / 2}
          height={CARD.height}
          rx={2}
          {...(isDashed ? { strokeDasharray: "2 1.5" } : { fill: "currentColor", fillOpacity: 0.25 })}
        />
      ))}
    </svg>
  );
}
