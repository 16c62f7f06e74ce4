import { useLayoutEffect, useRef, useState } from "react";
import type { Size } from "./blocks";

/** A notice that comes and goes above the graph must not have its cards laid out anew. */
const LEAST_CHANGE = 0.2;

/** The size of the element that gets the ref, once it has one. */
export function useScreen() {
  const ref = useRef<HTMLDivElement>(null);
  const [screen, setScreen] = useState<Size>();
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = () => {
      const now = { width: element.clientWidth, height: element.clientHeight };
      const isLike = (known: Size) =>
        [now.width / known.width, now.height / known.height].every((ratio) => Math.abs(ratio - 1) < LEAST_CHANGE);
      if (now.width > 0 && now.height > 0) setScreen((known) => (known && isLike(known) ? known : now));
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, screen] as const;
}
