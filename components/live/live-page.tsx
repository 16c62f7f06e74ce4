"use client";

import { Page } from "@/components/navigation/page";
import { LiveRuns } from "./live-runs";

export function LivePage() {
  return (
    <Page title="Live">
      <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
        <LiveRuns />
      </div>
    </Page>
  );
}
