export { WebhooksPage as default } from "@/components/settings/webhooks/webhooks-page";
