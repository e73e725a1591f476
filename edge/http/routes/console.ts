import { Hono } from "hono";
import { NONCE, secureHeaders } from "hono/secure-headers";

/** The build fills these in from edge/console/. */
declare const CONSOLE_SCRIPT: string;
declare const CONSOLE_STYLE: string;

const headers = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: [NONCE],
    styleSrc: [NONCE],
    connectSrc: ["'self'"],
    imgSrc: ["data:"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
    requireTrustedTypesFor: ["'script'"],
  },
  strictTransportSecurity: false,
});

/** The sign-in page. It holds no data: all that it goes on to show comes from routes that need a key. */
export const consoleRoutes: Hono = new Hono()
  .get("/console/", (c) => c.redirect("../console", 301))
  .get("/console", headers, (c) => {
    const nonce = c.get("secureHeadersNonce");
    return c.html(
      `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>splogsieve</title><link rel="icon" href="data:,"><style nonce="${nonce}">${CONSOLE_STYLE}</style>
<body><noscript>The console needs JavaScript.</noscript><script type="module" nonce="${nonce}">${CONSOLE_SCRIPT}</script></body></html>`,
    );
  });
