import { CircleAlert, PanelLeft } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useNeeds } from "@/components/data/needs";
import { IconButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { useOpenOverlay } from "./overlays";

interface PageProps {
  title: string;
  /** Stands next to the title. */
  badge?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Page({ title, badge, actions, children }: PageProps) {
  const open = useOpenOverlay();
  const needs = useNeeds().data?.length;
  return (
    <>
      <title>{`${needs ? `(${needs}) ` : ""}${title} · Muster`}</title>
      <header className="flex h-12 shrink-0 items-center gap-2.5 border-b px-3 md:px-4">
        <span className="relative -mx-1 flex lg:hidden">
          <IconButton label="Open the sidebar" icon={PanelLeft} onClick={() => open("sidebar")} />
          {Boolean(needs) && (
            <span
              aria-hidden
              className="pointer-events-none absolute -top-1 -right-1 pointer-coarse:top-0 pointer-coarse:right-0 min-w-3.5 rounded-full bg-highlight px-1 text-center font-semibold text-[10px] text-black leading-3.5"
            >
              {needs}
            </span>
          )}
        </span>
        <h1 title={title} className="truncate font-semibold text-lg tracking-tight">
          {title}
        </h1>
        {badge}
        <div className="ml-auto flex shrink-0 items-center gap-1.5">{actions}</div>
      </header>
      {children}
    </>
  );
}

/** Most loading is over before a word could be read, and then a word would only flicker. */
const TIMEOUT_MS = 400;

/** Stands in for what has not loaded. */
export function Unloaded({ what, error }: { what: string; error: Error | null }) {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setSlow, TIMEOUT_MS, true);
    return () => clearTimeout(timer);
  }, []);
  if (error) return <EmptyState icon={CircleAlert} title={`Cannot show ${what}`} text={error.message} />;
  return slow && <p className="m-auto p-6 text-center text-faint">Loading {what}…</p>;
}
