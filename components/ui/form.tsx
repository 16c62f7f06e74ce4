import type { ComponentProps, KeyboardEvent, SubmitEvent } from "react";

/** A form that the page handles itself, so the browser never sends it. */
export function Form({ onSend, ...props }: ComponentProps<"form"> & { onSend: (fields: FormData) => void }) {
  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    onSend(new FormData(event.currentTarget, event.nativeEvent.submitter));
  }
  return <form onSubmit={submit} {...props} />;
}

export function submitOnModifiedEnter(event: KeyboardEvent<HTMLFormElement>) {
  if (event.key === "Enter" && (event.metaKey || event.ctrlKey)) event.currentTarget.requestSubmit();
}
