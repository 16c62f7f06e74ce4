import { useEffect, useEffectEvent, useState } from "react";

/** Takes a file that is dropped anywhere in the window, whenever `wanted` says so. Returns whether one is held over it. */
export function useFileDrop(onFile: (file: File) => void, wanted: () => boolean = () => true): boolean {
  const [held, setHeld] = useState(false);
  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Otherwise the browser would leave the app to show the file.
    event.preventDefault();
    const isOver = event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null);
    setHeld(isOver && wanted());
    const [file] = event.dataTransfer.files;
    if (event.type === "drop" && file && wanted()) onFile(file);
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
