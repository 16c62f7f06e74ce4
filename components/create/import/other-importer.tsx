import { ImportProfilesDialog } from "@/components/profiles/import/import-profiles";
import { ImportArchiveDialog } from "@/components/reuse/import-archive-dialog";
import type { Delivery } from "./intake";

/** The dialog for files that are not tasks. */
export function OtherImporter({ delivery, onClose }: { delivery: Delivery | undefined; onClose: () => void }) {
  if (delivery?.kind === "profiles") return <ImportProfilesDialog first={delivery.files} onClose={onClose} />;
  if (delivery?.kind === "archive") return <ImportArchiveDialog first={delivery.files[0]} onClose={onClose} />;
  return null;
}
