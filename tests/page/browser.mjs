// Starts the headless browser that PAGE_BROWSER names, from the path in CHROMIUM or FIREFOX.

import { createRequire } from "node:module";

const puppeteer = createRequire(new URL("../../.ci/js/", import.meta.url))("puppeteer-core");

/** Neither browser looks up any host, so neither reaches the network. */
const BROWSERS = {
  chromium: {
    browser: "chrome",
    executablePath: process.env.CHROMIUM,
    args: [
      "--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update",
      "--host-resolver-rules=MAP * ~NOTFOUND", ...process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    ],
  },
  firefox: {
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    extraPrefsFirefox: {
      "network.dns.disabled": true, "network.proxy.type": 0,
      "network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false,
    },
  },
};

export const launch = () => puppeteer.launch(BROWSERS[process.env.PAGE_BROWSER ?? "chromium"]);
