export { NotFoundPage as default } from "@/components/home/not-found-page";
