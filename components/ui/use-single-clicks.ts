import { useEffect } from "react";

const ACTS = "button, [role=menuitem]";
/** These only fold, switch or step through what is on screen, and are meant to be pressed in quick succession. */
const REPEATS = "[data-repeats], [aria-expanded], [aria-pressed]";

/**
 * No button hears the second click of a double click. It would do the same thing twice, or else whatever the first
 * click has put under the pointer.
 */
export function useSingleClicks(): void {
  useEffect(() => {
    window.addEventListener("click", dropRepeat, true);
    return () => window.removeEventListener("click", dropRepeat, true);
  }, []);
}

function dropRepeat(event: MouseEvent): void {
  const control = event.target instanceof Element && event.target.closest(ACTS);
  if (event.detail < 2 || !control || control.matches(REPEATS)) return;
  event.preventDefault();
  event.stopPropagation();
}
