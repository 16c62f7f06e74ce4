import { useEffect } from "react";
import { follow } from "./follow";

/** A hidden tab gives up its event stream. While this is wanted, one hidden tab at a time takes another. */
export function useWatchWhileHidden(wanted: boolean): void {
  useEffect(() => {
    if (!wanted) return;
    let watch: AbortController | undefined;
    function adjust() {
      watch?.abort();
      if (!document.hidden) return;
      watch = new AbortController();
      const { signal } = watch;
      // The request is rejected if the tab is shown before its turn has come.
      navigator.locks.request("watch", { signal }, () => follow(signal, () => {})).catch(() => {});
    }
    adjust();
    document.addEventListener("visibilitychange", adjust);
    return () => {
      document.removeEventListener("visibilitychange", adjust);
      watch?.abort();
    };
  }, [wanted]);
}
