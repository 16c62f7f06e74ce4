export { FirstSection as default } from "@/components/settings/first-section";
