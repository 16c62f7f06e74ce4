export { GuidePage as default } from "@/components/setup/guide/guide-page";
