// The classic script. It keeps the `capture` that `framescope capture --manual` has put there already.
import * as api from './index';

const realm = globalThis as { framescope?: { capture?: unknown } };
realm.framescope = { ...realm.framescope, ...api, capture: realm.framescope?.capture ?? api.capture };
