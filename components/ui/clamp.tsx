import clsx from "clsx";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";

/** Shows the start of something long, and the rest on request. */
export function Clamp({ short, children }: { short?: boolean; children: ReactNode }) {
  const [whole, setWhole] = useState(false);
  const [cut, setCut] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (box.current && !whole) setCut(box.current.scrollHeight > box.current.clientHeight + 1);
  });

  return (
    <div>
      <div
        ref={box}
        className={clsx(
          !whole && ["overflow-hidden", short ? "max-h-24" : "max-h-60"],
          cut && !whole && "mask-b-from-75%",
        )}
      >
        {children}
      </div>
      {cut && (
        <button type="button" className="mt-1 rounded font-medium text-accent text-sm" onClick={() => setWhole(!whole)}>
          {whole ? "Show less" : "Show all"}
        </button>
      )}
    </div>
  );
}
