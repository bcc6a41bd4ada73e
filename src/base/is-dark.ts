/** About where black and white have the same contrast, taking a channel's light as its square. */
const EVEN_LUMINANCE = 0.21;

/** Whether white reads better than black on a colour, whose channels run from 0 to 255. */
export function isDark([red, green, blue]: readonly number[]): boolean {
  return (0.2126 * red * red + 0.7152 * green * green + 0.0722 * blue * blue) / 255 ** 2 < EVEN_LUMINANCE;
}
