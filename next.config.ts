import type { NextConfig } from "next";

const config: NextConfig = {
  output: "export",
  devIndicators: false,
  allowedDevOrigins: ["127.0.0.1"],
  // `npm test` runs the type checker once, over the server and the web app together.
  typescript: { ignoreBuildErrors: true },
  // Without these two, `next dev` writes an AGENTS.md into the checkout.
  agentRules: false,
  experimental: { agentUpgrade: false },
};

export default config;
