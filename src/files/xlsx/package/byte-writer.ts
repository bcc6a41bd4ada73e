const ZERO = '0'.charCodeAt(0);
const LONGEST_INTEGER = 10;
/** Most figures have at most four decimals, and those are written without making a text. */
const SCALE = 10_000;
/** Up to here copying the characters is quicker than a call to the encoder. */
const SHORT_TEXT = 32;

/** Gathers UTF-8 from many small pieces, which is quicker than joining them as text and encoding that. */
export class ByteWriter {
  /** Setting it lower takes back what was written since. */
  length = 0;
  #bytes = new Uint8Array(1024);
  readonly #encoder = new TextEncoder();

  text(text: string): void {
    const bytes = this.#roomFor(text.length * 3);
    const start = this.length;
    let at = 0;
    if (text.length <= SHORT_TEXT)
      for (let code; at < text.length && (code = text.charCodeAt(at)) < 0x80; at++) bytes[start + at] = code;
    this.length += at === text.length ? at : this.#encoder.encodeInto(text, bytes.subarray(start)).written;
  }

  number(value: number): void {
    if (value !== (value | 0) || value < 0) return this.#decimal(value);
    const bytes = this.#roomFor(LONGEST_INTEGER);
    let rest = value | 0;
    let at = this.length;
    for (let power = 10; power <= rest; power *= 10) at++;
    this.length = at + 1;
    do bytes[at--] = ZERO + (rest % 10);
    while ((rest = (rest / 10) | 0) > 0);
  }

  /** Hands over what is written, and starts anew. */
  take(): Uint8Array {
    const taken = this.#bytes.slice(0, this.length);
    this.length = 0;
    return taken;
  }

  #decimal(value: number): void {
    const size = Math.abs(value);
    const scaled = Math.round(size * SCALE);
    if (size >= 2 ** 31 || scaled / SCALE !== size) return this.text(`${value}`);
    if (value < 0) this.text('-');
    const whole = Math.floor(size);
    this.number(whole);
    let rest = scaled - whole * SCALE;
    if (rest > 0) this.text('.');
    for (; rest > 0; rest = (rest * 10) % SCALE) this.number(Math.floor((rest * 10) / SCALE));
  }

  #roomFor(count: number): Uint8Array {
    if (this.length + count <= this.#bytes.length) return this.#bytes;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.#bytes);
    return (this.#bytes = larger);
  }
}
