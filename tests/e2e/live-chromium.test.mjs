// The live probe in Chromium. Starting a browser takes longer than most of these tests, so they share one.
import './live/safety.mjs';
import './live/inspection.mjs';
import './live/overlay.mjs';
import './live/three.mjs';
import './live/timing.mjs';
