import type { Feature } from '../../../../src/controller/policy/features.js';

/** One thing to do, as a line of a menu or a button of the toolbar. */
export interface MenuItem {
  readonly label: string;
  /** A path, as those of `ICONS`. */
  readonly icon?: string;
  /** A CSS colour, shown in place of the icon. */
  readonly swatch?: string;
  /** Shown at the far end: a shortcut or an example. */
  readonly detail?: string;
  /** The item is left out where the policy doesn't allow this tool. */
  readonly tool?: string;
  /** It is left out too where this is turned off. */
  readonly feature?: Feature;
  readonly isChecked?: boolean;
  /** Of the checkable items around it, only one is checked at a time. */
  readonly isRadio?: boolean;
  readonly isDisabled?: boolean;
  readonly isDanger?: boolean;
  /** Makes the item a submenu. */
  readonly menu?: () => Menu;
  /** `anchor` is what the outermost menu hung from. */
  readonly run?: (anchor: DOMRect) => unknown;
}

/** Sections of items, with a line between each two. What is `false` or missing is left out. */
export type Menu = readonly (readonly (MenuItem | false | undefined)[])[];

export function isOffered({ tool, feature }: MenuItem, allows: (tool: string) => boolean): boolean {
  return (!tool || allows(tool)) && (!feature || allows(feature));
}

/** The sections without what the policy forbids, and without submenus that are then empty. */
export function allowedItems(menu: Menu, allows: (tool: string) => boolean): MenuItem[][] {
  const isAllowed = (item: MenuItem | false | undefined): item is MenuItem =>
    !!item && isOffered(item, allows) && (!item.menu || allowedItems(item.menu(), allows).length > 0);
  return menu.map((section) => section.filter(isAllowed)).filter((section) => section.length > 0);
}

/** The entries of a table whose keys are choices, and whose values are their labels. */
export function choicesOf<Key extends string>(labels: Readonly<Record<Key, string>>): [Key, string][] {
  return Object.entries(labels) as [Key, string][];
}

/** One item for each choice, of which `chosen` is checked. */
export function radioItems<Key>(
  choices: readonly (readonly [Key, string])[],
  chosen: Key | undefined,
  choose: (key: Key) => unknown,
): MenuItem[] {
  return choices.map(([key, label]) => ({ label, isRadio: true, isChecked: key === chosen, run: () => choose(key) }));
}

/** How a shortcut with the command key is written on this computer. */
export function shortcut(key: string): string {
  return /Mac|iP(?:hone|ad)/.test(navigator.userAgent) ? `⌘${key}` : `Ctrl+${key}`;
}
