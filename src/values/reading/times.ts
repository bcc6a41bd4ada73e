/** What the spelling of a time of day or of a duration says about how to show it. */
export interface ClockLook {
  readonly isPadded: boolean;
  readonly hasSeconds: boolean;
  readonly decimals: number;
  readonly hasHalfOfDay: boolean;
  /** It is negative, or a day or longer. */
  readonly isElapsed: boolean;
}

const SECONDS_PER_DAY = 86_400;
const CLOCK = /^([-−]?)(\d{1,4})(?::([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)?|(?= ?[ap]\.? ?m))(?: ?([ap])\.? ?m\.?)?$/i;

/** Reads `9:30`, `09:30:15.5`, `2 PM`, `37:30` or `-0:45` as a count of days. */
export function readClock(text: string): (ClockLook & { readonly value: number }) | undefined {
  const match = CLOCK.exec(text);
  if (!match) return undefined;
  const [, sign, hour, minutes = '0', seconds = '', fraction = '', half = ''] = match;
  if (half && (sign || +hour > 12)) return undefined;
  const hours = half ? (+hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +hour;
  const days = (hours * 3600 + +minutes * 60 + +`0${seconds}.${fraction}`) / SECONDS_PER_DAY;
  return {
    value: sign ? 0 - days : days,
    isPadded: /^0\d/.test(hour),
    hasSeconds: seconds !== '',
    decimals: fraction.length,
    hasHalfOfDay: half !== '',
    isElapsed: sign !== '' || hours > 23,
  };
}

/** The look that shows all that two looks do. */
export function widerLook(a: ClockLook, b: ClockLook): ClockLook {
  return {
    isPadded: a.isPadded || b.isPadded,
    hasSeconds: a.hasSeconds || b.hasSeconds,
    decimals: Math.max(a.decimals, b.decimals),
    hasHalfOfDay: a.hasHalfOfDay || b.hasHalfOfDay,
    isElapsed: a.isElapsed || b.isElapsed,
  };
}

/** The Excel number format for a look. It has three decimals at most. */
export function clockFormat({ isPadded, hasSeconds, decimals, hasHalfOfDay, isElapsed }: ClockLook): string {
  const hours = isPadded ? 'hh' : 'h';
  const rest = `:mm${hasSeconds ? ':ss' : ''}${decimals > 0 ? '.000'.slice(0, decimals + 1) : ''}`;
  return isElapsed ? `[${hours}]${rest}` : `${hours}${rest}${hasHalfOfDay ? ' AM/PM' : ''}`;
}
