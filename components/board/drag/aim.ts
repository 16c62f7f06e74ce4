import {
  type ClientRect,
  type CollisionDetection,
  type KeyboardCoordinateGetter,
  KeyboardSensor,
  MouseSensor,
  pointerWithin,
  TouchSensor,
  useSensor,
  useSensors,
} from "@dnd-kit/core";
import { ZONES } from "./drops";

/** How far down a column the keyboard holds a card: clear of the column's hint. */
const HOLDING_DEPTH = 180;

const MOUSE = { activationConstraint: { distance: 5 } };
// A swipe must still scroll.
const TOUCH = { activationConstraint: { delay: 250, tolerance: 8 } };
const KEYBOARD = {
  keyboardCodes: { start: ["Space"], end: ["Space", "Enter"], cancel: ["Escape", "Tab"] },
  coordinateGetter: stepToTarget,
  scrollBehavior: "instant" as const,
};

export function useDragSensors() {
  return useSensors(useSensor(MouseSensor, MOUSE), useSensor(TouchSensor, TOUCH), useSensor(KeyboardSensor, KEYBOARD));
}

/** What lies under the pointer, or under the middle of a card held by the keyboard. The topmost target wins. */
export const findTarget: CollisionDetection = (drag) => {
  const hits = pointerWithin({ ...drag, pointerCoordinates: drag.pointerCoordinates ?? middleOf(drag.collisionRect) });
  const layerOf = (id: string | number) => (id === "cancel" ? 2 : isZone(id) ? 0 : 1);
  return hits.toSorted((a, b) => layerOf(b.id) - layerOf(a.id));
};

/** Left and right go from zone to zone; up and down go from one queued card to the next. */
function stepToTarget(...[event, { context }]: Parameters<KeyboardCoordinateGetter>) {
  const { collisionRect: held, droppableRects: rects, over } = context;
  if (!held || !event.code.startsWith("Arrow")) return;
  event.preventDefault();

  const direction = event.code === "ArrowRight" || event.code === "ArrowDown" ? 1 : -1;
  let target: ClientRect | undefined;
  if (event.code === "ArrowLeft" || event.code === "ArrowRight") {
    const current = ZONES.find((zone) => zone === over?.id) ?? "queued";
    target = rects.get(ZONES[ZONES.indexOf(current) + direction] ?? current);
  } else {
    const distanceTo = (rect: ClientRect) => (middleOf(rect).y - middleOf(held).y) * direction;
    const ahead = [...rects].filter(([id, rect]) => !isZone(id) && id !== over?.id && distanceTo(rect) > 0);
    target = ahead.map(([, rect]) => rect).sort((a, b) => distanceTo(a) - distanceTo(b))[0];
  }
  if (!target) return;

  const { x, y } = middleOf(target);
  return { x: x - held.width / 2, y: Math.min(y, target.top + HOLDING_DEPTH) - held.height / 2 };
}

function middleOf({ left, top, width, height }: ClientRect) {
  return { x: left + width / 2, y: top + height / 2 };
}

function isZone(id: string | number): boolean {
  return ZONES.some((zone) => zone === id);
}
