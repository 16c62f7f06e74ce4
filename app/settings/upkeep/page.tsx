export { UpkeepPage as default } from "@/components/settings/upkeep/upkeep-page";
