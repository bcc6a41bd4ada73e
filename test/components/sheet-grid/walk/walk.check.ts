// npm run check:walk
import { walk } from './walk.js';

describe('long random walks through the interface', () => {
  for (let seed = 2; seed < 11; seed++) it(`seed ${seed}`, () => walk(seed, 40)).timeout(200_000);
});
