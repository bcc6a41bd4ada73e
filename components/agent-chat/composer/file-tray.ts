import { html, type ReactiveController, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { listenForDrops } from '../../sheet-grid/files/drop.js';
import { chatIcon, iconButton } from '../icons.js';
import type { ChatText } from '../text.js';

/** The files that wait in the message field: picked, pasted, or dropped anywhere on the chat. None is read before Send. */
export class FileTray implements ReactiveController {
  readonly files: File[] = [];
  /** Whether files are being dragged over the chat. */
  isHovered = false;
  #connection?: AbortController;

  /** `isShown` is false where a host draws its own message field. */
  constructor(
    private readonly chat: ReactiveControllerHost & HTMLElement,
    private readonly isShown: () => boolean,
  ) {
    chat.addController(this);
  }

  hostConnected(): void {
    const hover = (isOver: boolean): void => {
      this.isHovered = isOver;
      this.chat.requestUpdate();
    };
    const drop = (files: File[]): unknown => this.isShown() && this.#add(files);
    listenForDrops(
      this.chat,
      { accepts: this.isShown, hover, drop },
      (this.#connection = new AbortController()).signal,
    );
  }

  hostDisconnected(): void {
    this.#connection?.abort();
  }

  /** Spreadsheets and word processors put a picture beside the text that was copied, and then the text is meant. */
  readonly onPaste = (event: ClipboardEvent): void => {
    const data = event.clipboardData;
    if (!data?.files.length || (data.getData('text/html') && data.getData('text/plain'))) return;
    event.preventDefault();
    this.#add(data.files);
  };

  render(text: ChatText): TemplateResult {
    const chips = this.files.map(
      ({ name }, at) =>
        html`<span class="attachment" part="attachment">
          <span>${name}</span>${iconButton('close', text.removeFile(name), () => this.#remove(at))}
        </span>`,
    );
    return html`<div class="tray" ?hidden=${chips.length === 0}>${chips}</div>
      <input type="file" multiple hidden @change=${this.#onPicked} />
      <button
        class="icon-button"
        part="button attach-button"
        aria-label=${text.attach}
        title=${text.attach}
        @click=${pick}
      >
        ${chatIcon('attach')}
      </button>`;
  }

  readonly #onPicked = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    this.#add(input.files ?? []);
    input.value = '';
  };

  #add(files: Iterable<File>): void {
    this.files.push(...files);
    this.#changed();
  }

  #remove(at: number): void {
    this.files.splice(at, 1);
    this.#changed();
  }

  #changed(): void {
    this.chat.requestUpdate();
    this.chat.focus();
  }
}

function pick({ currentTarget }: Event): void {
  ((currentTarget as Element).previousElementSibling as HTMLInputElement).click();
}
