// One process for both suites, so that the checkout is packed once.
import './frameworks.js';
import './installing.js';
