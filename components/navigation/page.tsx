import { CircleAlert, PanelLeft } from "lucide-react";
import type { ReactNode } from "react";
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
              className="pointer-events-none absolute -top-1 -right-1 min-w-3.5 rounded-full bg-highlight px-1 text-center font-semibold text-[10px] text-black leading-3.5"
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

/** Stands in for what has not loaded. Loading shows nothing: it is over before a spinner could be read. */
export function Unloaded({ what, error }: { what: string; error: Error | null }) {
  return error && <EmptyState icon={CircleAlert} title={`Cannot show ${what}`} text={error.message} />;
}
