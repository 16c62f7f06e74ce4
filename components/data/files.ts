import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { inMegabytes, SIZES } from "@/lib/board/limits";
import { messageOf } from "@/lib/board/refusal";
import { api } from "./api";
import { refreshSwarm } from "./refresh";

export function useAttach(id: string) {
  return useMutation({
    // One at a time, so that the files are listed in the order in which they were chosen.
    scope: { id: `attach ${id}` },
    async mutationFn(file: File) {
      if (file.size > SIZES.attachmentBytes) {
        const most = inMegabytes(SIZES.attachmentBytes);
        throw new Error(`“${file.name}” is larger than ${most}. Put it in the card’s directory instead.`);
      }
      return api.attachFile({ id, name: file.name, content: await inBase64(file) });
    },
    onSuccess: (card) => refreshSwarm(card.swarmId),
    onError: (error) => void toast.error(error.message),
  });
}

/** The browser saves the file and never shows it, since a worker's HTML must not run on the board's origin. */
export async function download(name: string, content: Promise<Blob>): Promise<void> {
  try {
    const href = URL.createObjectURL(new Blob([await content], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    toast.error(messageOf(error));
  }
}

export function inBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`“${file.name}” cannot be read. Choose a file, and not a folder.`));
    reader.readAsDataURL(file);
  });
}
