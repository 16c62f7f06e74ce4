import { GeistMono } from "geist/font/mono";
import { GeistSans } from "geist/font/sans";
import type { ReactNode } from "react";
import { App } from "@/components/frame/app";
import "./globals.css";

export default function Layout({ children }: { children: ReactNode }) {
  return (
    // The theme's class is set before the first paint, and so before hydration.
    <html lang="en" className={`${GeistSans.variable} ${GeistMono.variable}`} suppressHydrationWarning>
      <body>
        <App>{children}</App>
      </body>
    </html>
  );
}
