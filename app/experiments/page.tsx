export { ExperimentsPage as default } from "@/components/experiments/experiments-page";
