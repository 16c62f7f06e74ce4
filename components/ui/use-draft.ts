import { useSyncExternalStore } from "react";
import { attempt } from "./attempt";

const drafts = new Map<string, string>();
const listeners = new Set<() => void>();

/** Typed text that outlives its field, and a reload. Fields with the same name share it. */
export function useDraft(name: string) {
  const text = useSyncExternalStore(subscribe, () => readDraft(name));
  return {
    text,
    setText: (typed: string) => writeDraft(name, typed),
    /** Does nothing if the text is no longer `before`. */
    replace(before: string, after: string) {
      if (readDraft(name) === before) writeDraft(name, after);
    },
    /** Puts lines back, above whatever has been typed since. */
    prepend: (lines: string) => writeDraft(name, [lines, readDraft(name)].filter(Boolean).join("\n")),
    /** Takes away what was sent, and keeps whatever has been typed since. */
    clear(sent: string) {
      if (readDraft(name).startsWith(sent)) writeDraft(name, readDraft(name).slice(sent.length).trimStart());
    },
  };
}

export function readDraft(name: string): string {
  return drafts.get(name) ?? attempt(() => sessionStorage.getItem(name)) ?? "";
}

export function writeDraft(name: string, text: string): void {
  drafts.set(name, text);
  // Storage may be full or forbidden, and typing must work all the same.
  attempt(() => (text ? sessionStorage.setItem(name, text) : sessionStorage.removeItem(name)));
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
