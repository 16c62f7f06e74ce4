import { createContext, type FocusEvent, type KeyboardEvent, useEffect, useMemo, useState } from "react";
import type { Shape } from "./blocks";
import type { Layout } from "./layout";
import { useScene } from "./scene";
import { type Ancestry, ancestryOf, type Trace, traceOf } from "./trace";
import { tileAfter, tilesOf } from "./walk";

/** A pointer that only crosses a card must not make the whole graph blink. */
const DWELL_MS = 120;

interface Tracing {
  trace?: Trace;
  /** The tile that a key has led to. It may be drawn only later, and takes the focus then. */
  wantedId?: string;
}

export const TracingContext = createContext<Tracing>({});

/** Traces the tile that was last pointed at or reached by a key, or else the card whose panel is open. */
export function useTracing({ shapes, links }: Layout, openId: string | null, reveal: (shape: Shape) => void) {
  const [crossedId, point] = useState<string>();
  const [pointedId, dwell] = useState<string>();
  const [focusedId, setFocused] = useState<string>();
  const [wantedId, want] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => dwell(crossedId), DWELL_MS);
    return () => clearTimeout(timer);
  }, [crossedId]);

  // It is worked out for the first trace, and again only for a new layout.
  const { cards, phases } = useScene();
  const ancestry = useMemo(() => {
    let known: Ancestry | undefined;
    return () => (known ??= ancestryOf(phases, [...cards.values()], links));
  }, [links]);
  const tiles = useMemo(() => tilesOf(shapes), [shapes]);
  const tileOf = (id: string | undefined) => tiles.find((tile) => tile.id === id);
  const traced = tileOf(pointedId) ?? tileOf(wantedId ?? focusedId);
  const trace = useMemo(() => {
    const isDrawn = openId !== null && tiles.some((tile) => tile.cards.includes(openId));
    const ids = traced?.cards ?? (isDrawn ? [openId] : undefined);
    return ids && traceOf(ids, ancestry());
  }, [traced, openId, tiles, ancestry]);

  function goTo(tile: Shape | undefined) {
    if (!tile) return;
    point(undefined);
    dwell(undefined);
    want(tile.id);
    reveal(tile);
  }

  const listeners = {
    onFocus({ target }: FocusEvent<HTMLElement>) {
      // A click gives the focus too, and its trace should end with the panel that it opens.
      const tile = wantedId || target.matches(":focus-visible") ? tileOf(target.dataset.tile) : undefined;
      setFocused(tile?.id);
      want(undefined);
      if (tile && !wantedId) reveal(tile);
    },
    onBlur: () => setFocused(undefined),
    onKeyDown(event: KeyboardEvent) {
      const { key, target, altKey, metaKey } = event;
      if (!(target instanceof HTMLElement) || altKey || metaKey) return;
      const from = tileOf(wantedId ?? target.dataset.tile);
      if (from && key === "Escape" && !openId) target.blur();
      if (!from || !key.startsWith("Arrow")) return;
      event.preventDefault();
      goTo(tileAfter(key, from, tiles, ancestry()));
    },
  };

  const tracing = useMemo((): Tracing => ({ trace, wantedId }), [trace, wantedId]);
  return { tracing, point, listeners, enter: () => goTo(traced ?? tiles[0]) };
}
