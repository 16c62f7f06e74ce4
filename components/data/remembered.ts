import { useMemo, useSyncExternalStore } from "react";
import type { z } from "zod";
import { attempt } from "@/components/ui/attempt";

/** Storage may be full or forbidden. What it would not take is kept here, for as long as the page is open. */
const unstored = new Map<string, string | null>();
const listeners = new Set<() => void>();

/** A list that this browser keeps, and that all its tabs share. */
export function useRemembered<Item>(name: string, schema: z.ZodType<Item[]>): [Item[], (items: Item[]) => void] {
  const text = useSyncExternalStore(subscribe, () => read(name));
  const items = useMemo(() => parse(text, schema), [text, schema]);
  return [items, (next) => write(name, next.length > 0 ? JSON.stringify(next) : null)];
}

/** Several lists as one, and a way to empty them all. */
export function useAllRemembered<Item>(names: string[], schema: z.ZodType<Item[]>): [Item[], () => void] {
  const texts = useSyncExternalStore(subscribe, () => names.map(read).join("\n"));
  const forget = () => {
    for (const name of names) write(name, null);
  };
  return [texts.split("\n").flatMap((text) => parse(text, schema)), forget];
}

function parse<Item>(text: string | null, schema: z.ZodType<Item[]>): Item[] {
  return (text && schema.safeParse(attempt(() => JSON.parse(text))).data) || [];
}

function read(name: string): string | null {
  return (unstored.has(name) ? unstored.get(name) : attempt(() => localStorage.getItem(name))) ?? null;
}

function write(name: string, text: string | null): void {
  try {
    if (text === null) localStorage.removeItem(name);
    else localStorage.setItem(name, text);
    unstored.delete(name);
  } catch {
    unstored.set(name, text);
  }
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  window.addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    window.removeEventListener("storage", listener);
  };
}
