// The one page in which the tests of this folder take turns. Each loads it afresh.
import { livePages } from '../../support/live.mjs';

const strictPolicy = "default-src 'none'; script-src 'self'; require-trusted-types-for 'script'";

export const live = livePages({
  routes: {
    '/strict.html': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': strictPolicy })
        .end('<!doctype html><body><script src="/build/web/framescope.js"></script>'),
  },
});
