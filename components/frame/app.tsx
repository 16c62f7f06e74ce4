"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { ThemeProvider } from "next-themes";
import type { ReactNode } from "react";
import { Toaster } from "sonner";
import { Performer } from "@/components/actions/perform";
import { queryClient } from "@/components/data/api";
import { useLiveUpdates } from "@/components/data/live/use-live-updates";
import { useMe } from "@/components/data/me";
import { TrustPrompt } from "@/components/project/trust-prompt";
import { ShelfGuard } from "@/components/shelf/shelf-guard";
import { Frame } from "./frame";
import { SignedOut } from "./signed-out";

const TOAST =
  "pointer-events-auto flex w-full items-center gap-2 rounded-lg bg-ink px-3 py-2.5 font-sans text-base text-page shadow-float";
const UNDO = "ml-auto shrink-0 rounded-md border border-page/30 px-2.5 py-1 font-medium text-sm hover:bg-page/15";

export function App({ children }: { children: ReactNode }) {
  return (
    <ThemeProvider attribute="class" disableTransitionOnChange>
      <QueryClientProvider client={queryClient}>
        <Performer>
          <Connected>{children}</Connected>
        </Performer>
      </QueryClientProvider>
      <Toaster
        position="bottom-center"
        toastOptions={{ unstyled: true, className: TOAST, classNames: { actionButton: UNDO }, duration: 6000 }}
      />
    </ThemeProvider>
  );
}

/** The stream's first answer tells whether this browser is signed in. Nothing is drawn until it is known as whom. */
function Connected({ children }: { children: ReactNode }) {
  const connection = useLiveUpdates();
  const { isFetched: known } = useMe();
  if (connection === "signed_out") return <SignedOut />;
  if (connection === "connecting" || !known) return <title>Muster</title>;
  return (
    <ShelfGuard>
      <Frame connected={connection === "live"}>{children}</Frame>
      <TrustPrompt />
    </ShelfGuard>
  );
}
