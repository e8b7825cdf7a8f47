// The released JSON of the commands that need a browser.
import { withBrowser } from '../released/cases.mjs';
import { testAgainstPins } from '../released/pins.mjs';

testAgainstPins(withBrowser);
