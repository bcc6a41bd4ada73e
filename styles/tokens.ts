import { css } from 'lit';

/**
 * The design tokens of both elements. A host overrides one by setting its `--sheet-*` name on any ancestor; the
 * elements read the `--_*` name, which falls back to the light or dark default that `color-scheme` picks.
 */
export const tokens = css`
  :host {
    color-scheme: light dark;

    --_font: var(--sheet-font, Inter, system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif);
    --_font-mono: var(--sheet-font-mono, ui-monospace, 'SF Mono', Menlo, Consolas, monospace);
    --_font-size: var(--sheet-font-size, 13px);
    --_radius: var(--sheet-radius, 8px);

    --_background: var(--sheet-background, light-dark(#ffffff, #16181d));
    --_surface: var(--sheet-surface, light-dark(#f7f8fa, #1d2026));
    --_hover: var(--sheet-hover, light-dark(#eceef2, #292d35));
    --_text: var(--sheet-text, light-dark(#1b1f27, #e6e8ec));
    --_muted: var(--sheet-muted, light-dark(#5c6472, #a0a7b4));
    --_line: var(--sheet-line, light-dark(#e9ebef, #282c33));
    --_border: var(--sheet-border, light-dark(#d6dae1, #383d47));
    --_shadow: var(--sheet-shadow, 0 8px 28px light-dark(#1b1f2726, #00000099));

    --_accent: var(--sheet-accent, light-dark(#2f5fe0, #85a9ff));
    --_on-accent: var(--sheet-on-accent, light-dark(#ffffff, #0d1425));
    --_accent-soft: var(--sheet-accent-soft, color-mix(in srgb, var(--_accent) 12%, transparent));

    --_added: var(--sheet-added, light-dark(#11693a, #6fd99c));
    --_added-soft: var(--sheet-added-soft, light-dark(#e3f7ea, #15301f));
    --_removed: var(--sheet-removed, light-dark(#b4232c, #ff9094));
    --_removed-soft: var(--sheet-removed-soft, light-dark(#fdebec, #391b1e));
    --_warning: var(--sheet-warning, light-dark(#855400, #f0c15c));
    --_warning-soft: var(--sheet-warning-soft, light-dark(#fff5d9, #342a12));
  }

  :host([theme='light']) {
    color-scheme: light;
  }

  :host([theme='dark']) {
    color-scheme: dark;
  }
`;
