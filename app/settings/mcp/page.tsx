export { McpPage as default } from "@/components/settings/mcp-page";
