"use client";

import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { keyOf, useNeeds } from "@/components/data/needs";
import { Page, Unloaded } from "@/components/navigation/page";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { NeedRow } from "./need-row";
import { NotificationSwitch } from "./notifications";

const NEEDS_AT_ONCE = 50;

export function NeedsPage() {
  const { data: needs, error } = useNeeds();
  const [shown, setShown] = useState(NEEDS_AT_ONCE);
  return (
    <Page title="Needs you" actions={<NotificationSwitch />}>
      {!needs ? (
        <Unloaded what="what needs you" error={error} />
      ) : needs.length === 0 ? (
        <EmptyState
          icon={CircleCheck}
          title="Nothing needs you"
          text="Flags, questions, reviews, permissions, conflicts, spent budgets, gates and failures from every board appear here."
        />
      ) : (
        <div className="overflow-y-auto p-3 md:p-6">
          <div className="mx-auto max-w-3xl space-y-3">
            <p className="text-soft">Flags and failed rehearsals come first, then whatever holds up the most work.</p>
            <ul aria-label="Needs" className="divide-y rounded-xl border bg-raised shadow-card">
              {needs.slice(0, shown).map((need) => (
                <NeedRow key={keyOf(need)} need={need} />
              ))}
            </ul>
            {needs.length > shown && (
              <Button onClick={() => setShown(shown + NEEDS_AT_ONCE)}>Show more ({needs.length - shown} left)</Button>
            )}
          </div>
        </div>
      )}
    </Page>
  );
}
