import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { Button } from "./button";
import { Form, Kept, submitOnModifiedEnter } from "./form";
import { CENTERED, Modal, ModalTitle } from "./modal";
import { useBackCloses } from "./use-back-closes";

interface DialogProps {
  title: string;
  /** The name under which its typing is kept, where its title and the open swarm do not tell what it is about. */
  keep?: string;
  wide?: boolean;
  /** It may take nearly the whole height of the window. */
  tall?: boolean;
  onClose: () => void;
  /** Called by a submit button among the actions, and by Cmd or Ctrl with Enter. */
  onSubmit?: (fields: Record<string, string | undefined>) => void;
  onChange?: () => void;
  actions?: ReactNode;
  children: ReactNode;
}

export function Dialog({ title, keep, wide, tall, onClose, onSubmit, onChange, actions, children }: DialogProps) {
  const [name] = useState(() => keep ?? `${title} ${subjectOfPage()}`);
  useBackCloses(onClose);
  return (
    <Modal
      onClose={onClose}
      // A stray click must not throw away what was typed.
      onInteractOutside={(event) => onSubmit && event.preventDefault()}
      className={clsx(CENTERED, wide ? "max-w-2xl" : "max-w-md", tall && "top-[4dvh]! max-h-[92dvh]!")}
    >
      <Form
        className="flex min-h-0 flex-col"
        keep={onSubmit && name}
        onChange={onChange}
        onKeyDown={submitOnModifiedEnter}
        onSend={(form) => onSubmit?.(filledFields(form))}
      >
        <ModalTitle className="wrap-anywhere px-5 pt-4 font-semibold text-lg">{title}</ModalTitle>
        <div className="space-y-3.5 overflow-y-auto px-5 pt-2.5 pb-5">
          <Kept />
          {children}
        </div>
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

/** What was typed for one swarm must not turn up in the same form of another. */
function subjectOfPage(): string {
  return new URLSearchParams(window.location.search).get("id") ?? "";
}

function filledFields(form: FormData): Record<string, string> {
  return Object.fromEntries(
    [...form].flatMap(([name, value]) => (typeof value === "string" && value.trim() ? [[name, value]] : [])),
  );
}
