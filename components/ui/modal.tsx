import clsx from "clsx";
import { Dialog } from "radix-ui";
import { type ComponentProps, useState } from "react";

export const CENTERED =
  "top-[10dvh] left-1/2 max-h-[80dvh] w-[calc(100vw-24px)] -translate-x-1/2 rounded-xl border bg-raised";

interface ModalProps extends ComponentProps<typeof Dialog.Content> {
  onClose: () => void;
}

/** A layer over the page that is open for as long as it is mounted. */
export function Modal({ onClose, onInteractOutside, className, ...props }: ModalProps) {
  // Radix returns the focus to its own trigger, and a layer opened by a key has none.
  const [opener] = useState(document.activeElement);
  const returnFocus = () => {
    if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
  };

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 animate-appear bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
          onInteractOutside={(event) => (isInToast(event.target) ? event.preventDefault() : onInteractOutside?.(event))}
          className={clsx("fixed z-40 flex animate-appear flex-col shadow-float outline-none", className)}
          {...props}
        />
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** A toast may offer to undo what was done in the layer, which is no reason to close that. */
function isInToast(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest("[data-sonner-toaster]") !== null;
}

export const ModalTitle = Dialog.Title;
