/** Paths for `icon()`. */
export const RULE_ICONS = {
  link: 'M7 4.5 8.5 3a3.2 3.2 0 0 1 4.5 4.5L11.5 9M9 11.5 7.5 13A3.2 3.2 0 0 1 3 8.5L4.5 7M6 10l4-4',
  note: 'M2.5 3h11v8H7l-3 2.5V11H2.5z',
  lock: 'M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5',
  validation: 'm2.5 5 1.5 1.5L6.5 3.5M9 5h4.5M2.5 11h4M9 11h4.5',
};
