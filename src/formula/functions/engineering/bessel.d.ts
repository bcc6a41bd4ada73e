declare module 'bessel' {
  const functions: Record<'besseli' | 'besselj' | 'besselk' | 'bessely', (x: number, order: number) => number>;
  export default functions;
}
