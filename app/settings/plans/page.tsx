export { PlansPage as default } from "@/components/settings/plans/plans-page";
