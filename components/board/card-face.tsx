import clsx from "clsx";
import { memo } from "react";
import type { FaceProps } from "./card-labels";
import { CompactFace } from "./compact-face";
import { useIsFull } from "./density";
import { FullFace } from "./full-face";

export const CardFace = memo(function CardFace({ open, ...props }: FaceProps & { open?: boolean }) {
  const { card, selected, relation } = props;
  const Face = useIsFull(card) ? FullFace : CompactFace;
  return (
    <span
      className={clsx(
        "block rounded-lg border bg-raised shadow-card transition-colors",
        open || selected
          ? "border-accent ring-1 ring-accent"
          : relation
            ? "border-accent/70"
            : "hover:border-line-strong",
        relation === "downstream" && "border-dashed",
      )}
    >
      <Face {...props} />
    </span>
  );
});
