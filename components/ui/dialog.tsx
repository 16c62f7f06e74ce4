import clsx from "clsx";
import type { ReactNode } from "react";
import { Button } from "./button";
import { Form, submitOnModifiedEnter } from "./form";
import { CENTERED, Modal, ModalTitle } from "./modal";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose: () => void;
  /** Called by a submit button among the actions, and by Cmd or Ctrl with Enter. */
  onSubmit?: (fields: Record<string, string | undefined>) => void;
  onChange?: () => void;
  actions?: ReactNode;
  children: ReactNode;
}

export function Dialog({ title, wide, onClose, onSubmit, onChange, actions, children }: DialogProps) {
  return (
    <Modal
      onClose={onClose}
      // A stray click must not throw away what was typed.
      onInteractOutside={(event) => onSubmit && event.preventDefault()}
      className={clsx(CENTERED, wide ? "max-w-2xl" : "max-w-md")}
    >
      <Form
        className="flex min-h-0 flex-col"
        onChange={onChange}
        onKeyDown={submitOnModifiedEnter}
        onSend={(form) => onSubmit?.(filledFields(form))}
      >
        <ModalTitle className="wrap-anywhere px-5 pt-4 font-semibold text-lg">{title}</ModalTitle>
        <div className="space-y-3.5 overflow-y-auto px-5 pt-2.5 pb-5">{children}</div>
        <footer className="flex flex-wrap justify-end gap-2 border-t px-5 py-3">
          <Button variant="quiet" shortcut="Esc" className="mr-auto -ml-2.5" onClick={onClose}>
            Close
          </Button>
          {actions}
        </footer>
      </Form>
    </Modal>
  );
}

function filledFields(form: FormData): Record<string, string> {
  return Object.fromEntries(
    [...form].flatMap(([name, value]) => (typeof value === "string" && value.trim() ? [[name, value]] : [])),
  );
}
