import { useSyncExternalStore } from "react";
import { Toaster } from "sonner";

const TOAST =
  "pointer-events-auto flex w-full items-center gap-2 rounded-lg bg-ink px-3 py-2.5 font-sans text-base text-page shadow-float";
const UNDO = "ml-auto shrink-0 rounded-md border border-page/30 px-2.5 py-1 font-medium text-sm hover:bg-page/15";

const NARROW = "(width < 64rem)";
const BELOW_THE_HEADERS = { top: 108 };

/** On a narrow screen the buttons of a verdict or a message lie along the bottom, so toasts stand at the top. */
export function Toasts() {
  const isNarrow = useSyncExternalStore(
    subscribe,
    () => matchMedia(NARROW).matches,
    () => false,
  );
  return (
    <Toaster
      position={isNarrow ? "top-center" : "bottom-center"}
      offset={BELOW_THE_HEADERS}
      mobileOffset={BELOW_THE_HEADERS}
      toastOptions={{ unstyled: true, className: TOAST, classNames: { actionButton: UNDO }, duration: 6000 }}
    />
  );
}

function subscribe(notify: () => void) {
  const query = matchMedia(NARROW);
  query.addEventListener("change", notify);
  return () => query.removeEventListener("change", notify);
}
