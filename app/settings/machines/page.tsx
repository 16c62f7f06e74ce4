export { MachinesPage as default } from "@/components/settings/machines/machines-page";
