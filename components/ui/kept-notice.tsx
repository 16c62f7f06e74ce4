import { History } from "lucide-react";
import { Button } from "./button";
import type { Keeping } from "./form-keeper";

interface KeptNoticeProps {
  keeping: NonNullable<Keeping>;
  onRestore: () => void;
  onDiscard: () => void;
}

export function KeptNotice({ keeping, onRestore, onDiscard }: KeptNoticeProps) {
  return (
    <div className="flex shrink-0 flex-wrap items-center justify-end gap-x-1 rounded-md bg-hover py-0.5 pr-0.5 pl-2.5">
      <p className="mr-auto flex items-center gap-1.5 py-1 text-sm text-soft">
        <History />
        {keeping === "restored" ? "Your unsent changes are back." : "This has been edited since your unsent changes."}
      </p>
      {keeping === "withheld" && (
        <Button variant="quiet" onClick={onRestore}>
          Use mine
        </Button>
      )}
      <Button variant="quiet" onClick={onDiscard}>
        Discard
      </Button>
    </div>
  );
}
