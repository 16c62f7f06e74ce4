import { Plus } from "lucide-react";
import { useBoardSettings } from "@/components/create/swarm/fields";
import { useMay } from "@/components/data/me";
import { LOOKS } from "@/components/status/looks";
import { StatusIcon } from "@/components/status/status";
import { IconButton } from "@/components/ui/button";
import type { Column, Work } from "./columns";

interface ColumnHeadProps {
  column: Column;
  work: Work;
  size: number;
  typing: boolean;
  onTyping: (typing: boolean) => void;
}

/** In a column that has given up its width, it runs down the column. */
export function ColumnHead({ column, work, size, typing, onTyping }: ColumnHeadProps) {
  const { label } = LOOKS[column];
  const { dir } = useBoardSettings();
  // Only the owner may write a command. Where no directory is named, New card asks for one.
  const mayType = useMay()("editCard") && (work.id !== undefined || Boolean(dir));
  const takesCards = mayType && (column === "draft" || (column === "queued" && work.status !== "draft"));
  return (
    <div data-head={column} className="@container relative h-8">
      <div className="flex h-8 items-center justify-between pr-1 pl-3 @max-[7rem]:absolute @max-[7rem]:inset-x-0 @max-[7rem]:h-auto @max-[7rem]:flex-col @max-[7rem]:gap-1.5 @max-[7rem]:px-0 @max-[7rem]:pt-2.25">
        <h2
          data-column={column}
          className="flex items-center gap-1.5 whitespace-nowrap font-medium @max-[7rem]:text-soft @max-[7rem]:[writing-mode:vertical-rl]"
        >
          <StatusIcon status={column} decorative />
          {label}
          <span className="font-normal text-faint">{size.toLocaleString("en")}</span>
        </h2>
        {takesCards && (
          <IconButton
            label={`Type a command into ${label}`}
            icon={Plus}
            aria-expanded={typing}
            className="h-6! pointer-coarse:h-8!"
            onClick={() => onTyping(!typing)}
          />
        )}
      </div>
    </div>
  );
}
