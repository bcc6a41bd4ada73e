import type { CellNote, Link } from '../../../../src/store/looks/annotations.js';
import type { GridStrings } from '../../strings.js';
import { bind, textField } from '../widgets/fields.js';
import type { Form } from '../widgets/forms.js';

/** People leave out the scheme of an address. */
function destinationOf(typed: string): { url: string } | { place: string } {
  const text = typed.trim();
  if (/^[a-z][a-z\d+.-]+:(?!\$?[a-z]{1,3}\$?\d*$)/i.test(text)) return { url: text };
  if (/^[^\s@/!]+@[^\s@/!]+$/.test(text)) return { url: `mailto:${text}` };
  return /^[^\s!'#]+\.[a-z]{2,}(?:[/?#]|$)/i.test(text) ? { url: `https://${text}` } : { place: text };
}

export function linkForm(strings: GridStrings, range: string, link: Link | undefined): Form {
  const address = link?.formulas?.[0].slice(1) ?? [link?.url, link?.fragment].filter(Boolean).join('#');
  const values = { address, tooltip: link?.tooltip ?? '' };
  return {
    title: strings.link,
    fields: () => [
      textField(strings.linkAddress, bind(values, 'address'), { isRequired: true, hint: strings.linkAddressHint }),
      textField(strings.linkTooltip, bind(values, 'tooltip')),
    ],
    call: () => ['grid_set_link', { range, ...destinationOf(values.address), tooltip: values.tooltip }],
    other: link && { label: strings.remove, call: () => ['grid_set_link', { range, clear: true }] },
  };
}

export function noteForm(strings: GridStrings, range: string, note: CellNote | undefined): Form {
  const values = { text: note?.text ?? '' };
  return {
    title: strings.note,
    fields: () => textField(range, bind(values, 'text'), { lines: 5, isProse: true }),
    call: () => ['grid_set_note', { range, ...values }],
    other: note && { label: strings.remove, call: () => ['grid_set_note', { range, text: '' }] },
  };
}
