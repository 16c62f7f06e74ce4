import { useEffect, useEffectEvent } from "react";

const TAKES_KEYS = "input, textarea, select, [role=dialog], [role=alertdialog], [role=menu]";

/** A bare key works unless a field, a dialog or a menu has the keyboard. "mod+k" is Cmd or Ctrl, and works anywhere. */
export function useShortcut(shortcut: string, act: () => void) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const modified = event.metaKey || event.ctrlKey;
    const pressed = `${modified ? "mod+" : ""}${event.key}`.toLowerCase();
    if (pressed !== shortcut || event.altKey || event.defaultPrevented) return;
    if (!modified && event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
    event.preventDefault();
    act();
  });

  useEffect(() => {
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, []);
}
