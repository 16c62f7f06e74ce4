"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { ThemeProvider } from "next-themes";
import type { ReactNode } from "react";
import { Performer } from "@/components/actions/perform";
import { queryClient } from "@/components/data/api";
import { useLiveUpdates } from "@/components/data/live/use-live-updates";
import { useMe } from "@/components/data/me";
import { TrustPrompt } from "@/components/project/trust-prompt";
import { ShelfGuard } from "@/components/shelf/shelf-guard";
import { useSingleClicks } from "@/components/ui/use-single-clicks";
import { Frame } from "./frame";
import { SignedOut } from "./signed-out";
import { Toasts } from "./toasts";

export function App({ children }: { children: ReactNode }) {
  useSingleClicks();
  return (
    <ThemeProvider attribute="class" disableTransitionOnChange>
      <QueryClientProvider client={queryClient}>
        <Connected>{children}</Connected>
      </QueryClientProvider>
      <Toasts />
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
    <Performer>
      <ShelfGuard>
        <Frame connected={connection === "live"}>{children}</Frame>
        <TrustPrompt />
      </ShelfGuard>
    </Performer>
  );
}
