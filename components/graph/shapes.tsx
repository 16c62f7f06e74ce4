import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import clsx from "clsx";
import { ChevronsRight, Layers, Lock, Maximize2, Minimize2 } from "lucide-react";
import { use } from "react";
import { LiveLine } from "@/components/board/live-line";
import { useMay } from "@/components/data/me";
import { Shape as FanOutShape, KIN_ICONS } from "@/components/fan-out/shape";
import { openCard, useParam } from "@/components/navigation/params";
import { CardTime, isTimed } from "@/components/status/card-time";
import { CriticalMark } from "@/components/status/critical";
import { awaitsAcceptance } from "@/components/status/flags";
import { LOOKS, shownStatus } from "@/components/status/looks";
import { NEED_LOOKS } from "@/components/status/needs";
import { countOf, sharesOf } from "@/components/status/shares";
import { StatusIcon } from "@/components/status/status";
import { TrustMark } from "@/components/status/trust";
import { ModeGlyph } from "@/components/swarm/mode-glyph";
import { IconButton } from "@/components/ui/button";
import { SegmentedBar } from "@/components/ui/progress";
import { TONES } from "@/components/ui/tone";
import { fansOut, isContestant } from "@/lib/board/fan-out";
import { count } from "@/lib/board/words";
import { hasLost, progressOf, titleOf } from "@/lib/contract/fan-out";
import type { Shape } from "./blocks";
import { barrierOf } from "./links";
import { useScene } from "./scene";
import { TracingContext } from "./use-tracing";

export type ShapeNode = Node<{ cards: string[] }, Shape["kind"]>;
type Props = NodeProps<ShapeNode>;

const TILE =
  "nopan pointer-events-auto flex size-full flex-col rounded-lg border bg-raised px-2.5 py-2 text-left transition-colors";
/** What is outside a trace sinks into its band. Its text keeps its contrast, which a lower opacity would not let it. */
const DIMMED = "border-line! bg-transparent! text-faint shadow-none! **:font-normal **:text-faint! [&_svg]:opacity-50";
const TRACED = "border-soft! ring-1 ring-soft/25";
const HEADING = "flex h-9 items-center gap-1.5 pr-1 pl-3 text-sm";

export const SHAPES = {
  card: Card,
  stack: Stack,
  grid: Grid,
  wrap: Wrap,
  childGroup: ChildGroup,
  band: Band,
  barrier: Barrier,
};

function Card({ id }: Props) {
  const { cards, critical } = useScene();
  const [openId, may] = [useParam("card"), useMay()];
  const card = cards.get(id);
  const { look, tile } = useTile(id, [id]);
  if (!card) return null;
  const [{ key }, title] = [card, titleOf(card)];
  const { tone } = awaitsAcceptance(card) ? NEED_LOOKS.flag : LOOKS[shownStatus(card)];
  return (
    <div className="group size-full">
      <button
        type="button"
        {...tile}
        data-graph-card={id}
        className={clsx(
          TILE,
          "gap-0.5 overflow-hidden shadow-card",
          critical.has(id) ? "border-accent" : "hover:border-line-strong",
          id === openId ? "ring-2 ring-accent" : look,
        )}
        onClick={() => openCard(id)}
      >
        {tone !== "neutral" && (
          <span
            className={clsx(
              "absolute inset-y-2.5 left-px w-[3px] rounded-r bg-vivid in-data-[traced=false]:hidden",
              TONES[tone],
            )}
          />
        )}
        <span className="flex w-full items-center gap-1.5 text-faint text-xs">
          <StatusIcon status={shownStatus(card)} />
          <span className="mr-auto truncate font-mono">{key}</span>
          <TrustMark card={card} compact={card.trust !== "flagged"} />
          {isTimed(card) && (
            <span className="shrink-0">
              <CardTime card={card} />
            </span>
          )}
          {critical.has(id) && <CriticalMark />}
        </span>
        <span title={title} className={clsx("w-full shrink-0 truncate font-medium", hasLost(card) && "text-faint")}>
          {title}
          {isContestant(card) && card.profile && <span className="font-normal text-faint"> · {card.profile}</span>}
        </span>
        {fansOut(card) && card.status !== "failed" && card.status !== "blocked" ? (
          <FanOutShape card={card} className="w-full" />
        ) : (
          <span className="w-full *:line-clamp-1!">
            <LiveLine card={card} />
          </span>
        )}
      </button>
      <Ports linkable={may("linkCard")} />
    </div>
  );
}

function Stack({ id, data }: Props) {
  const { critical, toggle } = useScene();
  const cards = useCards(data.cards);
  const { look, tile } = useTile(id, data.cards);
  const bar = sharesOf(cards);
  const onPath = cards.find((card) => critical.has(card.id));
  const sample = [...new Set([cards.filter(awaitsAcceptance), onPath ?? [], cards.slice(0, 3)].flat())].slice(0, 3);
  return (
    <>
      <span className="absolute inset-x-3 -bottom-2 h-1 rounded-b-lg border border-t-0 bg-raised" />
      <span className="absolute inset-x-1.5 -bottom-1 h-1 rounded-b-lg border border-t-0 bg-raised" />
      <button
        type="button"
        {...tile}
        aria-expanded={false}
        className={clsx(
          TILE,
          "relative justify-between *:w-full",
          onPath ? "border-accent" : "hover:border-line-strong",
          look,
        )}
        onClick={() => toggle(id)}
      >
        <span className="flex items-center gap-1.5 font-semibold text-lg">
          <Layers className="text-faint" />
          {count(cards.length, "card")}
          <Maximize2 className="ml-auto text-faint" />
        </span>
        {sample.map((card) => (
          <span key={card.id} className="flex items-center gap-1.5 text-sm text-soft">
            <StatusIcon status={shownStatus(card)} />
            <span className="mr-auto truncate">{titleOf(card)}</span>
            <TrustMark card={card} compact />
            {critical.has(card.id) && <CriticalMark />}
          </span>
        ))}
        <SegmentedBar {...bar} />
        <span aria-hidden className="truncate text-faint text-xs">
          {bar.label}
        </span>
      </button>
      <Ports />
    </>
  );
}

function Grid({ id, data }: Props) {
  const { toggle } = useScene();
  const name = count(data.cards.length, "card");
  return (
    <div className="size-full rounded-xl border border-line-strong bg-page">
      <p className={clsx(HEADING, "font-medium")}>
        <Layers className="text-faint" />
        {name}
        <IconButton
          label={`Fold ${name}`}
          icon={Minimize2}
          className="pointer-events-auto"
          onClick={() => toggle(id)}
        />
      </p>
      <Ports />
    </div>
  );
}

/** Cards that would stand in one column, if the screen were tall enough. Their arrows meet this frame. */
function Wrap() {
  return (
    <div className="size-full rounded-xl border border-line-strong">
      <Ports />
    </div>
  );
}

function ChildGroup({ data }: Props) {
  const cards = useCards(data.cards);
  const role = cards[0]?.role;
  const Icon = KIN_ICONS[role ? (role === "item" ? "items" : "candidates") : "delegated"];
  return (
    <div className="size-full rounded-xl border border-line-strong border-dashed">
      <span className="absolute -top-3 left-4 h-3 border-line-strong border-l-2" />
      <p className={clsx(HEADING, "text-soft")}>
        <Icon className="text-faint" />
        {role ? progressOf(cards) : `Delegated · ${countOf("done", cards)} of ${cards.length} done`}
      </p>
    </div>
  );
}

function Band({ id, data }: Props) {
  const { phases, toggled, toggle } = useScene();
  const cards = useCards(data.cards).filter((card) => !hasLost(card));
  const phase = phases.find((each) => each.id === id);
  if (!phase) return null;
  const folded = toggled.has(id);
  return (
    <div className="size-full rounded-2xl border bg-well">
      <div className={clsx(HEADING, "mt-1 pl-4")}>
        <ModeGlyph mode={phase.mode} />
        <h2 className="truncate font-semibold text-base">{phase.name}</h2>
        <span className="shrink-0 text-faint">
          {countOf("done", cards)} of {cards.length.toLocaleString("en")}
        </span>
        {cards.length > 1 && (
          <IconButton
            label={`${folded ? "Unfold" : "Fold"} the phase ${phase.name}`}
            icon={folded ? Maximize2 : Minimize2}
            className="pointer-events-auto"
            onClick={() => toggle(id)}
          />
        )}
      </div>
    </div>
  );
}

function Barrier({ id }: Props) {
  const phase = useScene().phases.find((each) => barrierOf(each) === id);
  const { trace } = use(TracingContext);
  const gated = phase?.gate === "closed";
  const label = `${phase?.name} waits for all earlier phases${gated ? ", and for approval" : ""}`;
  return (
    <>
      <span
        role="img"
        aria-label={label}
        title={label}
        className={clsx(
          "pointer-events-auto grid size-full place-items-center rounded-full border bg-raised shadow-card",
          gated ? "border-amber text-amber" : "border-line-strong text-soft",
          trace && (trace.has(id) ? TRACED : "opacity-40"),
        )}
      >
        {gated ? <Lock /> : <ChevronsRight />}
      </span>
      <Ports />
    </>
  );
}

/** Where arrows meet a shape. A link is dragged from the right one. */
export function Ports({ linkable = false }: { linkable?: boolean }) {
  return (
    <>
      <Handle
        type="target"
        position={Position.Left}
        isConnectable={linkable}
        isConnectableStart={false}
        className="opacity-0"
      />
      <Handle
        type="source"
        position={Position.Right}
        isConnectable={linkable}
        title={linkable ? "Drag to a card that should wait for this one" : undefined}
        className={clsx(
          "opacity-0",
          linkable && "size-3.5 rounded-full border-2 border-accent pointer-coarse:opacity-100 group-hover:opacity-100",
        )}
      />
    </>
  );
}

/** A card's or a stack's part in a trace, and the props that let the keyboard reach it. */
function useTile(id: string, cards: string[]) {
  const { trace, wantedId } = use(TracingContext);
  const traced = trace && cards.some(trace.has);
  return {
    look: trace && (traced ? TRACED : DIMMED),
    tile: { "data-tile": id, "data-traced": traced, ref: id === wantedId ? takeFocus : undefined },
  };
}

function takeFocus(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true });
}

function useCards(ids: string[]) {
  const { cards } = useScene();
  return ids.flatMap((id) => cards.get(id) ?? []);
}
