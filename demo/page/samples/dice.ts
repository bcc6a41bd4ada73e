/** Random choices that are the same for the same seed. */
export class Dice {
  constructor(private state: number) {}

  /** From 0 up to 1, by a Lehmer generator. */
  fraction(): number {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return this.state / 2_147_483_647;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  /** Both ends are included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  /** Earlier items come up more often, so that totals differ as they do in real data. */
  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.fraction() ** 1.4 * items.length)];
  }
}
