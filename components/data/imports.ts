import { keepPreviousData, skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { IMPORT_TOO_LARGE, SIZES } from "@/lib/board/limits";
import type { InputOf } from "@/lib/contract";
import { api, keys } from "./api";
import { inBase64 } from "./files";
import { refresh, refreshSwarm } from "./refresh";

export type ImportChoices = Omit<InputOf<"importPlan">, "name" | "content">;

/** `serial` tells one choice of a file from the next, since a file may be chosen again after an edit. */
export interface ChosenFile {
  file: File;
  serial: number;
}

export function useImportPreview(chosen: ChosenFile | undefined, choices: ImportChoices) {
  return useQuery({
    queryKey: keys.importPreview({ serial: chosen?.serial, ...choices }),
    queryFn: chosen
      ? async ({ signal }) => api.previewImport({ ...(await upload(chosen.file)), ...choices }, signal)
      : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

/** It is asked apart from the preview, because a table with no known column of titles has none. */
export function useImportTable(chosen: ChosenFile | undefined, { encoding, headerLine, columns }: ImportChoices) {
  const choices = { encoding, headerLine, columns };
  return useQuery({
    queryKey: keys.importPreview({ table: chosen?.serial, ...choices }),
    queryFn: chosen
      ? async ({ signal }) => (await api.previewColumns({ ...(await upload(chosen.file)), ...choices }, signal)).table
      : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function useImportPlan() {
  return useMutation({
    mutationFn: async ({ file, ...choices }: ImportChoices & { file: File }) =>
      api.importPlan({ ...(await upload(file)), ...choices }),
    onSuccess: ({ swarm }) => Promise.all([refresh(keys.swarmList), refreshSwarm(swarm.id)]),
  });
}

async function upload(file: File) {
  if (file.size > SIZES.importBytes) throw new Error(IMPORT_TOO_LARGE);
  return { name: file.name, content: await inBase64(file) };
}
