import { Popover as Primitive } from "radix-ui";
import { type ReactNode, useState } from "react";

interface PopoverProps {
  label: string;
  trigger: ReactNode;
  align?: "start" | "center";
  /** It takes the focus itself, so that a second press of Enter does not press its first button. */
  forReading?: boolean;
  children: (close: () => void) => ReactNode;
}

export function Popover({ label, trigger, align, forReading, children }: PopoverProps) {
  const [open, setOpen] = useState(false);
  return (
    <Primitive.Root open={open} onOpenChange={setOpen}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          aria-label={label}
          align={align}
          onOpenAutoFocus={forReading ? focusItself : undefined}
          sideOffset={6}
          collisionPadding={12}
          className="z-40 max-h-(--radix-popover-content-available-height) w-[min(380px,100vw-24px)] animate-appear space-y-3 overflow-y-auto rounded-lg border bg-raised p-3.5 shadow-float outline-none"
        >
          {children(() => setOpen(false))}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

function focusItself(event: Event) {
  event.preventDefault();
  if (event.target instanceof HTMLElement) event.target.focus();
}
