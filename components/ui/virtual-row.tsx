import type { VirtualItem, Virtualizer } from "@tanstack/react-virtual";
import type { ReactNode } from "react";

interface VirtualRowProps {
  list: Virtualizer<HTMLDivElement, Element>;
  item: VirtualItem;
  indent?: number;
  children: ReactNode;
}

/** A row of any height, in a list that draws only those in sight. A screen reader is told its place among them all. */
export function VirtualRow({ list, item: { index, start }, indent, children }: VirtualRowProps) {
  return (
    <li
      ref={list.measureElement}
      data-index={index}
      aria-posinset={index + 1}
      aria-setsize={list.options.count}
      className="absolute inset-x-0"
      style={{ top: start, paddingLeft: indent }}
    >
      {children}
    </li>
  );
}
