/** Arithmetic on complex numbers. Where a result is undefined, its parts are not finite. */

export interface Complex {
  re: number;
  im: number;
}

export const ONE: Complex = { re: 1, im: 0 };

export const modulus = ({ re, im }: Complex): number => Math.hypot(re, im);
export const argument = ({ re, im }: Complex): number => Math.atan2(im, re);
export const conjugate = ({ re, im }: Complex): Complex => ({ re, im: -im });
export const scale = ({ re, im }: Complex, factor: number): Complex => ({ re: re * factor, im: im * factor });
export const add = (a: Complex, b: Complex): Complex => ({ re: a.re + b.re, im: a.im + b.im });

export function multiply(a: Complex, b: Complex): Complex {
  return { re: a.re * b.re - a.im * b.im, im: a.re * b.im + a.im * b.re };
}

export function complexQuotient(a: Complex, b: Complex): Complex {
  // Scaling by a power of two costs no digits, and keeps the square of the divisor in range.
  const unit = 2 ** -Math.round(Math.log2(modulus(b)));
  const divisor = scale(b, unit);
  const { re, im } = multiply(scale(a, unit), conjugate(divisor));
  const square = divisor.re ** 2 + divisor.im ** 2;
  return { re: re / square, im: im / square };
}

const polar = (radius: number, angle: number): Complex => scale({ re: Math.cos(angle), im: Math.sin(angle) }, radius);

export const exp = ({ re, im }: Complex): Complex => polar(Math.exp(re), im);
export const log = (z: Complex): Complex => ({ re: Math.log(modulus(z)), im: argument(z) });

/** Through the polar form as in Excel, so that i² has the same small imaginary residue. */
export function complexPower(z: Complex, exponent: number): Complex {
  return polar(modulus(z) === 0 && exponent === 0 ? NaN : modulus(z) ** exponent, argument(z) * exponent);
}

export function sin({ re, im }: Complex): Complex {
  return { re: Math.sin(re) * Math.cosh(im), im: Math.cos(re) * Math.sinh(im) };
}

export function cos({ re, im }: Complex): Complex {
  return { re: Math.cos(re) * Math.cosh(im), im: -Math.sin(re) * Math.sinh(im) };
}

export function sinh({ re, im }: Complex): Complex {
  return { re: Math.sinh(re) * Math.cos(im), im: Math.cosh(re) * Math.sin(im) };
}

export const cosh = ({ re, im }: Complex): Complex => cos({ re: im, im: -re });

/** Dividing sine by cosine would cancel the real part away, and overflow far from the real axis. */
function tangent(sine: number, cosine: number, im: number): Complex {
  const [stretch, slope] = [Math.cosh(im) ** 2, Math.tanh(im)];
  const divisor = cosine ** 2 / stretch + slope ** 2;
  return { re: (sine * cosine) / stretch / divisor, im: slope / divisor };
}

export const tan = ({ re, im }: Complex): Complex => tangent(Math.sin(re), Math.cos(re), im);
export const cot = ({ re, im }: Complex): Complex => tangent(Math.cos(re), Math.sin(re), -im);
