/** A number, with the format that shows it much as it was spelled. */
export class Formatted {
  constructor(
    readonly value: number,
    readonly format: string,
  ) {}
}
