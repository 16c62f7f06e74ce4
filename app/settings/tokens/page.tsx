export { TokensPage as default } from "@/components/settings/tokens/tokens-page";
