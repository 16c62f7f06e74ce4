import { useEffect, useEffectEvent } from "react";

/** How to close each open dialog, with the topmost last. */
const closers: (() => void)[] = [];

/**
 * The browser's Back closes the dialog, and not the page behind it. For that the page is put into the history a second
 * time. A dialog that closes in another way leaves the spare entry, since going back would race with wherever the
 * dialog leads. The next dialog uses it, or Back passes over it.
 */
export function useBackCloses(onClose: () => void): void {
  const close = useEffectEvent(onClose);
  useEffect(() => {
    const closer = () => close();
    closers.push(closer);
    // It must outlast the dialog, and adding it again does nothing.
    window.addEventListener("popstate", onArrival);
    addSpareEntry();
    return () => void closers.splice(closers.indexOf(closer), 1);
  }, []);
}

function addSpareEntry(): void {
  const { state } = history;
  if (state?.entry === "spare") return;
  history.replaceState({ ...state, entry: "doubled" }, "");
  history.pushState({ ...state, entry: "spare" }, "");
}

function onArrival({ state }: PopStateEvent): void {
  if (state?.entry !== "doubled") return;
  history.replaceState({ ...state, entry: undefined }, "");
  const close = closers.at(-1);
  if (closers.length > 1) addSpareEntry();
  if (close) close();
  else history.back();
}
