import { lazyModule } from '../base/loading.js';

/** The bodies of the operations that are no method, and that neither typing nor pasting calls. */
export const lazyBodies = lazyModule('The code for analysis', () => import('./lazy-bodies.js'));

/** The bodies that answer as a person types. The panels bring them along, so that no key there waits for a download. */
export const searchBodies = lazyModule('The code for searching', () => import('./search-bodies.js'));

/** The bodies of pasting and filling. The grid brings them along just after its first paint. */
export const copyBodies = lazyModule('The code for pasting and filling', () => import('./copy-bodies.js'));
