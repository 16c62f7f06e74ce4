import { FileUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useMay } from "@/components/data/me";
import { useFileDrop } from "@/components/ui/use-file-drop";
import { NewSwarmDialog } from "../new-swarm-dialog";
import { type Delivery, deliveryOf, OpenImporter } from "./intake";
import { OtherImporter } from "./other-importer";

/** The whole window, while no dialog is open: one that is may hold typed text, or take the file itself. */
export function DropZone({ children }: { children: ReactNode }) {
  const allowed = useMay()("importPlan");
  const [delivery, setDelivery] = useState<Delivery>();
  const held = useFileDrop(
    async (files) => setDelivery(await deliveryOf(files)),
    () => allowed && !document.querySelector("[role=dialog]"),
  );
  const onClose = () => setDelivery(undefined);
  return (
    <OpenImporter value={allowed ? setDelivery : undefined}>
      {children}
      {delivery?.kind === "tasks" && <NewSwarmDialog first="file" file={delivery.files[0]} onClose={onClose} />}
      <OtherImporter delivery={delivery} onClose={onClose} />
      {held && (
        <div className="pointer-events-none fixed inset-2 z-50 grid place-items-center rounded-xl border-2 border-accent border-dashed bg-page/85">
          <p className="flex items-center gap-2 font-semibold text-accent text-lg">
            <FileUp /> Drop it to preview it
          </p>
        </div>
      )}
    </OpenImporter>
  );
}
