import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { parseArchive } from "@/lib/board/archive/text";
import { decodeText } from "@/lib/board/encoding";
import type { ExportFormat } from "@/lib/contract/archives";
import { api, keys, useOperation } from "./api";
import { refresh } from "./refresh";

export type ExportSubject = { swarm: string } | { board: string };

export function useExport(subject: ExportSubject, format: ExportFormat) {
  return useQuery({
    queryKey: ["export", subject, format],
    async queryFn({ signal }) {
      const file = await ("swarm" in subject
        ? api.exportSwarm({ id: subject.swarm, format }, signal)
        : api.exportBoard({ name: subject.board, format: format === "csv" ? format : "json" }, signal));
      // The file itself is what is saved, since reading it as text drops the mark that Excel needs.
      return { file, text: await file.text() };
    },
    gcTime: 0,
  });
}

/** Reads a chosen file, and asks what importing it would do. */
export function useArchivePreview(file: File | undefined, copy: boolean) {
  return useQuery({
    queryKey: ["archive preview", file?.name, file?.size, file?.lastModified, copy],
    queryFn: file ? () => preview(file, copy) : skipToken,
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 0,
  });
}

export function useImportArchive() {
  return useOperation(api.importArchive, () => refresh(keys.boards, keys.swarmList, keys.looseCards));
}

async function preview(file: File, copy: boolean) {
  const archive = parseArchive(decodeText(await file.arrayBuffer()), `“${file.name}”`);
  return { archive, ...(await api.importArchive({ archive, copy, preview: true })) };
}
