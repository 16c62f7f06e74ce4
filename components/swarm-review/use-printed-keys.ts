import { useEffect } from "react";

/** In the topmost dialog, a key works the control that it is printed on. Where that is missing or disabled, it does nothing. */
export function usePrintedKeys(): void {
  useEffect(() => {
    // A verdict may take away the element that had the focus, so the dialog itself would miss the next key.
    window.addEventListener("keydown", press, true);
    return () => window.removeEventListener("keydown", press, true);
  }, []);
}

function press(event: KeyboardEvent): void {
  const { key, target, metaKey, ctrlKey, altKey, repeat } = event;
  if (metaKey || ctrlKey || altKey || repeat || !/^[a-z]$/i.test(key) || target instanceof HTMLTextAreaElement) return;
  const dialog = [...document.querySelectorAll("[role=dialog]")].at(-1);
  const control = dialog?.querySelector<HTMLElement>(`[aria-keyshortcuts="${key.toUpperCase()}"]`);
  if (!control) return;
  event.preventDefault();
  if (control instanceof HTMLTextAreaElement) control.focus();
  else control.click();
}
