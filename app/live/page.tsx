export { LivePage as default } from "@/components/live/live-page";
