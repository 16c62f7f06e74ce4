import { createContext, use } from "react";
import { toast } from "sonner";
import { useFileDrop } from "@/components/ui/use-file-drop";
import { decodeText } from "@/lib/board/encoding";
import { BACKLOG_FILE, type ImportKind, isBacklogTask, kindOfImport } from "@/lib/board/import-kind";
import { SIZES } from "@/lib/board/limits";

/** Files, and the importer that they are for. Only profiles come several at a time. */
export interface Delivery {
  kind: ImportKind;
  files: File[];
}

/** Opens the dialog of that importer. It is absent for a person who may not import. */
export const OpenImporter = createContext<((delivery: Delivery) => void) | undefined>(undefined);

export interface Intake {
  /** A file is being dragged over the window. */
  held: boolean;
  offer: (files: File[]) => void;
}

/** For an importer's dialog. It takes picked and dropped files of its own kind, and gives way to the dialog of any other. */
export function useIntake(own: ImportKind, take: (files: File[]) => void, onClose: () => void): Intake {
  const open = use(OpenImporter);
  return useDeliveries((delivery) => {
    if (delivery.kind === own) return take(delivery.files);
    onClose();
    open?.(delivery);
  });
}

/** Takes picked and dropped files of every kind. While it is `covered`, they are for the dialog on top. */
export function useDeliveries(receive: (delivery: Delivery) => void, covered = false): Intake {
  const allowed = use(OpenImporter) !== undefined;
  const offer = async (files: File[]) => receive(await deliveryOf(files));
  return { held: useFileDrop(offer, () => allowed && !covered), offer };
}

export async function deliveryOf(files: File[]): Promise<Delivery> {
  const tasks = files.filter(({ name }) => isBacklogTask(name));
  if (files.length > 1 && tasks.length > 0) {
    const inOrder = tasks.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    const texts = await Promise.all(inOrder.map(textOf));
    return { kind: "tasks", files: [new File([texts.join("\n")], BACKLOG_FILE)] };
  }
  const kinds = await Promise.all(files.map(kindOf));
  if (kinds.includes("profiles")) return { kind: "profiles", files };
  if (files.length > 1) toast(`Only “${files[0]?.name}” was read. Import one such file at a time.`);
  return { kind: kinds[0] ?? "tasks", files: files.slice(0, 1) };
}

/** One that cannot be read counts as tasks, whose importer then says why. */
async function kindOf(file: File): Promise<ImportKind> {
  if (file.size > SIZES.importBytes) return "tasks";
  return kindOfImport(await textOf(file).catch(() => ""));
}

async function textOf(file: File): Promise<string> {
  return decodeText(await file.arrayBuffer());
}
