export { SchedulesPage as default } from "@/components/settings/schedules/schedules-page";
