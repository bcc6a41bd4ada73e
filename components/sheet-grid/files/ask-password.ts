import { html, nothing } from 'lit';
import type { Grid } from '../grid.js';
import { questionsOf } from '../panels/review/questions.js';

/** The password that the person types for a file. None if they decline, or if `signal` withdraws the question. */
export async function askPassword(
  grid: Grid,
  file: { readonly name: string; readonly wasWrong: boolean },
  signal: AbortSignal,
): Promise<string | undefined> {
  const { strings } = grid;
  let password = '';
  const typed = ({ target }: Event): void => void (password = (target as HTMLInputElement).value);
  const isGiven = await questionsOf(grid).ask({
    title: strings.hasPassword(file.name),
    body: html`${file.wasWrong ? html`<p role="alert">${strings.wrongPassword}</p>` : nothing}
      <input
        class="sp-control"
        type="password"
        autocomplete="off"
        aria-label=${strings.filePassword}
        placeholder=${strings.filePassword}
        @input=${typed}
      />`,
    yes: strings.openWithPassword,
    no: strings.cancelFileWork,
    signal,
  });
  return isGiven ? password : undefined;
}
