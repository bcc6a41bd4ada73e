import { walk } from './walk.js';

describe('a random walk through the interface', () => {
  it('always types into the active cell, and throws nothing', () => walk(1, 12)).timeout(60_000);
});
