import { useEffect, useEffectEvent, useState } from "react";

/** Takes the files that are dropped anywhere in the window, whenever `wanted` says so. Returns whether one is held over it. */
export function useFileDrop(onFiles: (files: File[]) => void, wanted: () => boolean = () => true): boolean {
  const [held, setHeld] = useState(false);
  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Otherwise the browser would leave the app to show the file.
    event.preventDefault();
    const isOver = event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null);
    setHeld(isOver && wanted());
    const files = [...event.dataTransfer.files];
    if (event.type === "drop" && files.length > 0 && wanted()) onFiles(files);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, (event) => handle(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return held;
}
