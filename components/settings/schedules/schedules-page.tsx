"use client";

import { CalendarClock, FileText, Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { Allowed } from "@/components/actions/allowed";
import { usePlans, useSchedules } from "@/components/data/settings";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { Button } from "@/components/ui/button";
import { DialogButton } from "@/components/ui/dialog-button";
import { EmptyState } from "@/components/ui/empty-state";
import { Listing } from "../listing";
import { SECTIONS } from "../sections";
import { SettingsPage } from "../settings-page";
import { ScheduleDialog } from "./schedule-dialog";
import { ScheduleEntry } from "./schedule-entry";

export function SchedulesPage() {
  const hasPlans = Boolean(usePlans().data?.length);
  const text = hasPlans
    ? "Start a saved plan every night, and read its result in the morning."
    : "A schedule starts a saved plan, and none is saved yet.";
  const [router, board] = [useRouter(), useBoard().name];
  const empty = (
    <EmptyState icon={CalendarClock} title="No schedules" text={text}>
      {!hasPlans && (
        <Allowed to="savePlan">
          <Button icon={FileText} onClick={() => router.push(routes.settings(board, SECTIONS.plans.slug))}>
            Go to saved plans
          </Button>
        </Allowed>
      )}
    </EmptyState>
  );
  return (
    <SettingsPage
      section={SECTIONS.schedules}
      about="Saved plans that start by themselves, for as long as the server runs."
      actions={
        <Allowed to="saveSchedule">
          <DialogButton label="New schedule" variant="primary" icon={Plus} disabled={!hasPlans}>
            {(close) => <ScheduleDialog onClose={close} />}
          </DialogButton>
        </Allowed>
      }
    >
      <Listing label="Schedules" query={useSchedules()} empty={empty}>
        {(schedule) => <ScheduleEntry key={schedule.name} schedule={schedule} />}
      </Listing>
    </SettingsPage>
  );
}
