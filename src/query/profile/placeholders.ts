const PLACEHOLDER =
  /^(?:[-–—.?]+|n\.?\/?a\.?|#n\/a|nan|null|none|nil|n\.?d\.?|k\.a\.|\\n|missing|unknown|tbd|#[a-z/0]+[!?])$/i;

/** Whether trimmed text is one of the things that people and programs write for a missing value. */
export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}
