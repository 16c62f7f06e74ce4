import { useMay } from "@/components/data/me";
import type { OverlayProps } from "@/components/navigation/overlays";
import { VIEWS } from "@/components/swarm/views";
import { Dialog } from "@/components/ui/dialog";
import { KEY_CAP, withModifier } from "@/components/ui/kbd";

export function KeysDialog({ onClose }: OverlayProps) {
  const may = useMay();
  const shortcuts = {
    "Go anywhere, do anything": [withModifier("K")],
    ...(may("createCard") && { "New card": ["C"] }),
    "Show a view of the swarm": VIEWS.map(({ shortcut }) => shortcut),
    "Search the cards": ["/"],
    "Full or compact cards": ["F"],
    "Next or previous card": ["J", "K"],
    "Select the card": ["X"],
    "Select every card shown": ["A"],
    "Open the card": ["Enter"],
    "Pick the card up, or drop it": ["Space"],
    [`Carry it across the columns${may("cancelCard") ? ", then to Cancel" : ""}`]: ["←", "→"],
    ...(may("reorderCard") && { "Carry it up or down the queue": ["↑", "↓"] }),
    "In a review, mark the card seen": ["S"],
    ...(may("approveCard") && { "Accept it, ask for changes, or drop it": ["A", "R", "D"] }),
    "Close, or put the card back": ["Esc"],
    "Show this list": ["?"],
  };
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl className="space-y-2">
        {Object.entries(shortcuts).map(([meaning, keys]) => (
          <div key={meaning} className="flex items-center justify-between gap-4">
            <dt className="text-soft">{meaning}</dt>
            <dd className="flex gap-1">
              {keys.map((key) => (
                <kbd key={key} className={KEY_CAP}>
                  {key}
                </kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
