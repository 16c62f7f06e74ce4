"use client";

import { Page, Unloaded } from "@/components/navigation/page";

const NO_PAGE = new Error("Nothing is at this address. Choose a page in the sidebar.");

export function NotFoundPage() {
  return (
    <Page title="Not found">
      <Unloaded what="this page" error={NO_PAGE} />
    </Page>
  );
}
