import { keepPreviousData, skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { decodeText } from "@/lib/board/encoding";
import { IMPORT_SIZES, type ImportChoices, type ImportedFile } from "@/lib/board/profile-import";
import { messageOf } from "@/lib/board/refusal";
import type { InputOf } from "@/lib/contract";
import { api, keys } from "./api";
import { refresh, refreshProfiles } from "./refresh";

/** The preview follows the files and the choices, and what is written is what it last showed. */
export function useProfileImport({ files, serial }: { files: File[]; serial: number }, choices: ImportChoices) {
  const preview = useQuery({
    queryKey: ["profile-import", serial, choices],
    queryFn: files.length > 0 ? () => previewOf(files, choices) : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const write = useMutation({
    mutationFn: (input: InputOf<"importProfiles">) => api.importProfiles(input),
    onSuccess() {
      refreshProfiles();
      return refresh(keys.config);
    },
    onError: () => preview.refetch(),
  });
  return {
    preview: preview.error ? undefined : preview.data,
    isBusy: preview.isFetching || write.isPending,
    error: preview.error ?? write.error,
    write,
  };
}

async function previewOf(files: File[], choices: ImportChoices) {
  const input = { files: await Promise.all(files.map(read)), ...choices };
  const view = await api.previewProfileImport(input);
  return { ...view, input: { ...input, version: view.version } };
}

async function read(file: File): Promise<ImportedFile> {
  try {
    if (file.size > IMPORT_SIZES.fileCharacters) throw new Error("It is over 1 MB.");
    return { name: file.name, text: decodeText(await file.arrayBuffer()) };
  } catch (cause) {
    throw new Error(`Cannot read ${file.name}. ${messageOf(cause)}`, { cause });
  }
}
