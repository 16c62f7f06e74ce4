import { useEffect, useState, useSyncExternalStore } from "react";
import { type Connection, follow } from "./follow";

/** Holds the tab's one event stream. A browser allows six connections to a server, so a hidden tab gives its own up. */
export function useLiveUpdates(): Connection {
  const [connection, setConnection] = useState<Connection>("connecting");
  const hidden = useSyncExternalStore(
    onVisibilityChange,
    () => document.hidden,
    () => true,
  );

  useEffect(() => {
    if (hidden) return;
    const controller = new AbortController();
    follow(controller.signal, setConnection);
    return () => controller.abort();
  }, [hidden]);

  return connection;
}

function onVisibilityChange(notify: () => void) {
  document.addEventListener("visibilitychange", notify);
  return () => document.removeEventListener("visibilitychange", notify);
}
