export { BoardsPage as default } from "@/components/settings/boards/boards-page";
