import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { decodeText } from "@/lib/board/encoding";
import { IMPORT_SIZES, type ImportChoices, type ImportedFile } from "@/lib/board/profile-import";
import { messageOf } from "@/lib/board/refusal";
import { api, keys } from "./api";
import { refresh, refreshProfiles } from "./refresh";

/** The preview follows the files and the choices, and what is written is what it last showed. */
export function useProfileImport(choices: ImportChoices) {
  const reading = useMutation({ mutationFn: (chosen: File[]) => Promise.all(chosen.map(read)), gcTime: 0 });
  const input = { files: reading.data ?? [], ...choices };
  const preview = useQuery({
    queryKey: ["profile-import", reading.submittedAt, choices],
    queryFn: () => api.previewProfileImport(input),
    enabled: reading.isSuccess,
    placeholderData: keepPreviousData,
    retry: false,
    gcTime: 0,
  });
  const write = useMutation({
    mutationFn: (version: string) => api.importProfiles({ ...input, version }),
    onSuccess() {
      refreshProfiles();
      return refresh(keys.config);
    },
    onError: () => preview.refetch(),
  });
  return {
    files: input.files,
    choose(chosen: File[]) {
      write.reset();
      if (chosen.length > 0) reading.mutate(chosen);
    },
    preview: reading.isSuccess && !preview.error ? preview.data : undefined,
    isBusy: reading.isPending || preview.isFetching || write.isPending,
    error: reading.error ?? preview.error ?? write.error,
    write: write.mutate,
  };
}

async function read(file: File): Promise<ImportedFile> {
  try {
    if (file.size > IMPORT_SIZES.fileCharacters) throw new Error("It is over 1 MB.");
    return { name: file.name, text: decodeText(new Uint8Array(await file.arrayBuffer())) };
  } catch (cause) {
    throw new Error(`Cannot read ${file.name}. ${messageOf(cause)}`, { cause });
  }
}
