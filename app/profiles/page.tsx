export { ProfilesPage as default } from "@/components/profiles/profiles-page";
