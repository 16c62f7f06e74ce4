import { Eraser } from "lucide-react";
import { toast } from "sonner";
import { usePrune, usePruningPreview } from "@/components/data/settings";
import type { OverlayProps } from "@/components/navigation/overlays";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { count } from "@/lib/board/words";
import { describePruning, type Pruning } from "@/lib/contract/upkeep";

export function PruneDialog({ onClose }: OverlayProps) {
  const [{ data: preview, error }, prune] = [usePruningPreview(), usePrune()];
  const ready = preview !== undefined && !prune.isPending;
  const onSuccess = (pruning: Pruning) => {
    toast(describePruning(pruning));
    onClose();
  };
  return (
    <Dialog
      title="Prune now?"
      onClose={onClose}
      onSubmit={() => ready && prune.mutate({}, { onSuccess })}
      actions={<SubmitButton label="Prune" variant="danger" icon={Eraser} disabled={!ready} />}
    >
      <p role="status">
        {(error ?? prune.error)?.message ?? (preview ? describePruning(preview) : "Looking at what is due…")}
      </p>
      {preview && preview.keptInAll > 0 && (
        <div className="space-y-1 text-sm text-soft">
          <p>It keeps {count(preview.keptInAll, "folder")}:</p>
          <ul className="wrap-anywhere space-y-1">
            {preview.kept.map(({ path, reason }) => (
              <li key={path}>
                <span className="font-mono">{path}</span>: {reason}
              </li>
            ))}
          </ul>
        </div>
      )}
    </Dialog>
  );
}
