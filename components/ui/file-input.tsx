import type { ChangeEvent, Ref } from "react";

/** It is hidden, so a button must click it. */
export function FileInput({ ref, onFiles }: { ref: Ref<HTMLInputElement>; onFiles: (files: File[]) => void }) {
  function take({ target }: ChangeEvent<HTMLInputElement>) {
    if (target.files?.length) onFiles([...target.files]);
    // Otherwise the same file could not be chosen twice in a row.
    target.value = "";
  }
  return <input ref={ref} type="file" multiple hidden onChange={take} />;
}
