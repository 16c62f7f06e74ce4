export { TrashPage as default } from "@/components/settings/trash-page";
