import { createContext, type ReactNode, use, useCallback, useState } from "react";
import { useMay } from "@/components/data/me";
import { useVerb } from "@/components/data/verbs";
import { Button, type ButtonProps, SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { Action } from "./action";
import { offerRestoreAfter } from "./trash";

const Perform = createContext<(action: Action) => void>(() => {});

export function usePerform() {
  return use(Perform);
}

/** It is not drawn for a token that may not take its action. */
export function ActionButton({ action, children = action.label, ...props }: ButtonProps & { action: Action }) {
  const [perform, may] = [usePerform(), useMay()];
  if (!may(action.verb.name)) return null;
  return (
    <Button icon={action.icon} onClick={() => perform(action)} {...props}>
      {children}
    </Button>
  );
}

/** Carries actions out. It holds their dialogs, which outlive the menu or the drag that asked. */
export function Performer({ children }: { children: ReactNode }) {
  const { mutate } = useVerb(offerRestoreAfter);
  const [asking, ask] = useState<Action>();
  const perform = useCallback(
    (action: Action) => (action.dialog || action.confirmation ? ask(action) : mutate(action.verb)),
    [mutate],
  );

  return (
    <Perform value={perform}>
      {children}
      {/* A dialog's own actions open above it, so that it keeps what was chosen in it. */}
      {asking?.dialog && <Performer>{asking.dialog(() => ask(undefined))}</Performer>}
      {asking?.confirmation && (
        <Dialog
          title={asking.confirmation.title}
          onClose={() => ask(undefined)}
          onSubmit={() => {
            mutate(asking.verb);
            ask(undefined);
          }}
          actions={
            <SubmitButton
              label={asking.label}
              variant={asking.confirmation.danger ? "danger" : "primary"}
              icon={asking.icon}
            />
          }
        >
          <p className="text-soft">{asking.confirmation.text}</p>
        </Dialog>
      )}
    </Perform>
  );
}
