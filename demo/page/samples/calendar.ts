/** Each day of the samples' year, as ISO text. */
export const DAYS = Array.from({ length: 365 }, (_, day) =>
  new Date(Date.UTC(2025, 0, day + 1)).toISOString().slice(0, 10),
);
