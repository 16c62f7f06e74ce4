export { ShelfPage as default } from "@/components/shelf/shelf-page";
