import { type ReactNode, useState } from "react";
import { Button, type ButtonProps } from "./button";

interface DialogButtonProps extends Omit<ButtonProps, "children"> {
  label: string;
  children: (close: () => void) => ReactNode;
}

/** A button, and the dialog that it opens. The dialog goes when the button does. */
export function DialogButton({ label, children, ...props }: DialogButtonProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)} {...props}>
        {label}
      </Button>
      {open && children(() => setOpen(false))}
    </>
  );
}
