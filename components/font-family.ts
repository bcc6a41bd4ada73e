/** The font, and after it those that can stand in for it. */
export function familyOf(font: string): string {
  const kinds: [RegExp, string][] = [
    [/courier|consol|mono/i, '"Courier New", monospace'],
    [/times|georgia|cambria|garamond|antiqua|bookman|palatino|constantia|(?<!sans.)serif/i, '"Times New Roman", serif'],
    [/calibri|aptos narrow/i, 'Calibri, Carlito, Arial, sans-serif'],
    [/narrow/i, '"Liberation Sans Narrow", Arial, sans-serif'],
  ];
  return `${JSON.stringify(font)}, ${kinds.find(([names]) => names.test(font))?.[1] ?? 'Arial, sans-serif'}`;
}
