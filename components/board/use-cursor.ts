import { useEffect, useRef, useState } from "react";

/** The card with the keyboard's focus. The browser cannot keep track: a card that changes column is a new element. */
export function useCursor(openId: string | null) {
  const [cursorId, setCursor] = useState<string | null>(null);

  // Once the person turns to something else, no card may take the focus back.
  useEffect(() => {
    const controller = new AbortController();
    for (const type of ["focusin", "pointerdown"]) {
      window.addEventListener(type, () => setCursor(null), { capture: true, signal: controller.signal });
    }
    return () => controller.abort();
  }, []);

  // Closing the panel hands the focus to the card that it showed.
  const wasOpen = useRef(openId);
  useEffect(() => {
    if (!openId && document.activeElement === document.body) setCursor(wasOpen.current);
    wasOpen.current = openId;
  }, [openId]);

  return [cursorId, setCursor] as const;
}
