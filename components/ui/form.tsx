import { type Mutation, type MutationCache, useQueryClient } from "@tanstack/react-query";
import {
  type ComponentProps,
  createContext,
  type KeyboardEvent,
  type ReactNode,
  type SubmitEvent,
  use,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { FormKeeper, type Keeping } from "./form-keeper";
import { KeptNotice } from "./kept-notice";

interface FormProps extends ComponentProps<"form"> {
  onSend: (fields: FormData) => void;
  /** What is typed is kept under this name until the server has taken it. Such a form holds a `<Kept />`. */
  keep?: string;
}

const Notice = createContext<ReactNode>(null);

/** A form that the page handles itself, so the browser never sends it. It is not sent again while it is on its way. */
export function Form({ onSend, keep, onChange, ref, children, ...props }: FormProps) {
  const mutations = useQueryClient().getMutationCache();
  const form = useRef<HTMLFormElement>(null);
  const keeper = useRef<FormKeeper>(undefined);
  const sending = useRef<Mutation>(undefined);
  const [keeping, setKeeping] = useState<Keeping>();
  useImperativeHandle<HTMLFormElement | null, HTMLFormElement | null>(ref, () => form.current);

  useLayoutEffect(() => {
    if (!keep || !form.current) return;
    const opened = new FormKeeper(form.current, `form ${keep}`, setKeeping);
    keeper.current = opened;
    return () => opened.close();
  }, [keep]);

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    // A component learns that its request is pending only when it is next drawn, and a second Enter can be faster.
    if (sending.current?.state.status === "pending") return;
    const before = mutations.getAll().at(-1);
    onSend(new FormData(event.currentTarget, event.nativeEvent.submitter));
    const started = mutations.getAll().at(-1);
    if (!started || started === before) return;
    sending.current = started;
    whenTaken(started, mutations, () => {
      keeper.current?.forget();
      setKeeping(undefined);
    });
  }

  const notice = keeping && (
    <KeptNotice
      keeping={keeping}
      onRestore={() => keeper.current?.restore(true)}
      onDiscard={() => keeper.current?.discard()}
    />
  );
  return (
    <form
      ref={form}
      onSubmit={submit}
      onChange={(event) => {
        sending.current = undefined;
        keeper.current?.noteChange(event.target);
        onChange?.(event);
      }}
      {...props}
    >
      <Notice value={notice}>{children}</Notice>
    </form>
  );
}

/** Where a form says that it holds changes from before, and offers to discard them. */
export function Kept() {
  return use(Notice);
}

function whenTaken(mutation: Mutation, mutations: MutationCache, act: () => void): void {
  const stop = mutations.subscribe(() => {
    const { status } = mutation.state;
    if (status === "success") act();
    if (status === "success" || status === "error") stop();
  });
}

export function submitOnModifiedEnter(event: KeyboardEvent<HTMLFormElement>) {
  if (event.key === "Enter" && (event.metaKey || event.ctrlKey)) event.currentTarget.requestSubmit();
}
