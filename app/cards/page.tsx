export { LooseCardsPage as default } from "@/components/loose/loose-cards-page";
