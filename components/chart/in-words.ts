import { html, nothing, type TemplateResult } from 'lit';
import type { Picture } from './picture.js';
import type { ChartStrings } from './strings.js';

const ROWS_IN_TABLE = 100;

/** What a screen reader says in place of the picture. */
export function summaryOf({ typeName, data, title, locale, labelOf }: Picture, strings: ChartStrings): string {
  const points = data.series
    .flatMap(({ values }) => values.flatMap((value, i) => (value === null ? [] : { value, x: data.xs[i] })))
    .sort((a, b) => a.value - b.value);
  const [lowest, highest] = [points[0], points[points.length - 1]].map(
    ({ value, x }) => `${value.toLocaleString(locale)} (${labelOf(x)})`,
  );
  return strings.chartSummary(typeName, title, lowest, highest);
}

/** The picture's values as a table, folded away. */
export function renderValues({ data, locale, labelOf }: Picture, strings: ChartStrings): TemplateResult {
  const number = (value: number | null): string => value?.toLocaleString(locale) ?? '';
  return html`<details>
    <summary>${strings.chartTable}</summary>
    <div class="values" tabindex="0">
      <table>
        <thead>
          <tr>
            ${[data.xName, ...data.series.map(({ name }) => labelOf(name))].map((name) => html`<th scope="col">${name}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${data.xs.slice(0, ROWS_IN_TABLE).map(
            (x, i) =>
              html`<tr>
                <th scope="row">${labelOf(x)}</th>
                ${data.series.map(({ values }) => html`<td>${number(values[i])}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${data.xs.length > ROWS_IN_TABLE ? html`<p>${strings.chartTableCut(number(ROWS_IN_TABLE), number(data.xs.length))}</p>` : nothing}
  </details>`;
}
