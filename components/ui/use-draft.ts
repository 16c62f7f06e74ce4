import { useSyncExternalStore } from "react";
import { attempt } from "./attempt";

const drafts = new Map<string, string>();
const listeners = new Set<() => void>();

/** Typed text that outlives its field, and a reload. Fields with the same name share it. */
export function useDraft(name: string) {
  const text = useSyncExternalStore(subscribe, () => read(name));
  return {
    text,
    setText: (typed: string) => write(name, typed),
    /** Does nothing if the text is no longer `before`. */
    replace(before: string, after: string) {
      if (read(name) === before) write(name, after);
    },
    /** Takes away what was sent, and keeps whatever has been typed since. */
    clear(sent: string) {
      if (read(name).startsWith(sent)) write(name, read(name).slice(sent.length).trimStart());
    },
  };
}

function read(name: string): string {
  return drafts.get(name) ?? attempt(() => sessionStorage.getItem(name)) ?? "";
}

function write(name: string, text: string): void {
  drafts.set(name, text);
  // Storage may be full or forbidden, and typing must work all the same.
  attempt(() => (text ? sessionStorage.setItem(name, text) : sessionStorage.removeItem(name)));
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
