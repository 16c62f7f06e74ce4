export { NeedsPage as default } from "@/components/needs/needs-page";
