import { useReactFlow, type Viewport } from "@xyflow/react";
import { type RefObject, useEffect, useEffectEvent, useRef } from "react";
import type { Shape, Size } from "./blocks";
import { type Layout, MARGIN, READABLE_ZOOM, zoomToFit } from "./layout";
import { useScene } from "./scene";
import { tilesOf } from "./walk";

/** All of the graph if that can be read, and else its beginning. A band may be far taller than its first card. */
export function firstViewport(layout: Layout, screen: Size): Viewport {
  const zoom = Math.max(zoomToFit(layout, screen), READABLE_ZOOM);
  const [first] = tilesOf(layout.shapes);
  const isBelow = first && (first.y + first.height) * zoom > screen.height;
  return viewportAt({ x: 0, y: isBelow ? first.y - screen.height / zoom / 3 : 0 }, zoom, layout, screen);
}

function viewportAt(corner: { x: number; y: number }, zoom: number, { width, height }: Layout, screen: Size): Viewport {
  const spare = screen.width - width * zoom;
  const x = spare >= 2 * MARGIN ? spare / 2 : MARGIN - corner.x * zoom;
  return { zoom, x, y: height * zoom < screen.height ? 0 : -corner.y * zoom };
}

/** Keeps in sight what was folded or opened, and fits again on another screen. It gives the means to bring a shape into sight. */
export function useViewpoint(layout: Layout, screen: Size, frame: RefObject<HTMLElement | null>) {
  const { setViewport, getViewport } = useReactFlow();
  const { toggled } = useScene();

  const before = useRef({ toggled, screen });
  const follow = useEffectEvent(() => {
    const was = before.current;
    before.current = { toggled, screen };
    if (was.screen !== screen) return setViewport(firstViewport(layout, screen));
    const changed = layout.shapes.find(({ id }) => toggled.has(id) !== was.toggled.has(id));
    const corner = changed && { x: changed.x - 4 * MARGIN, y: Math.max(0, changed.y - 4 * MARGIN) };
    return corner && setViewport(viewportAt(corner, getViewport().zoom, layout, screen));
  });
  useEffect(() => void follow(), [toggled, screen]);

  return (shape: Shape) => {
    const { x, y, zoom } = getViewport();
    const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    const shift = (offset: number, start: number, length: number, room: number) => {
      const isInSight = offset + start * zoom >= 0 && offset + (start + length) * zoom <= room;
      return isInSight ? offset : room / 2 - (start + length / 2) * zoom;
    };
    void setViewport({
      zoom,
      x: shift(x, shape.x, shape.width, clientWidth),
      y: shift(y, shape.y, shape.height, clientHeight),
    });
  };
}
