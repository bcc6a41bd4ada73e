import type { ReactiveController, ReactiveControllerHost } from 'lit';

const NEAR_END_PX = 8;

/** Keeps the end of the transcript in view as it grows, unless the reader has scrolled up. */
export class ScrollFollower implements ReactiveController {
  following = true;
  #scroller?: Element;
  #lastTop = 0;
  #wasEmpty = true;
  #sizes?: ResizeObserver;

  constructor(private readonly host: ReactiveControllerHost & { readonly messages: readonly unknown[] }) {
    host.addController(this);
  }

  /** For `ref()` on the scrolling element, whose only child holds the content. */
  readonly attach = (scroller: Element | undefined): void => {
    this.#scroller = scroller;
    this.#sizes?.disconnect();
    if (!scroller) return;
    this.#sizes = new ResizeObserver(() => this.#follow());
    for (const element of [scroller, ...scroller.children]) this.#sizes.observe(element);
  };

  /** Only scrolling up stops the following, since growing content also moves the end out of view. */
  readonly onScroll = (): void => {
    if (!this.#scroller) return;
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
    const atEnd = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
    this.#setFollowing(atEnd || (this.following && scrollTop >= this.#lastTop));
    this.#lastTop = scrollTop;
  };

  readonly jumpToEnd = (): void => {
    this.#lastTop = 0;
    this.#setFollowing(true);
    this.#follow();
  };

  hostConnected(): void {
    // A moved element loses its scroll position, which is not the reader's doing.
    this.jumpToEnd();
  }

  /** The welcome is read from its top, wherever the conversation before it had got to. */
  hostUpdated(): void {
    const isEmpty = this.host.messages.length === 0;
    if (isEmpty && !this.#wasEmpty) {
      this.#scroller?.scrollTo(0, 0);
      this.jumpToEnd();
    }
    this.#wasEmpty = isEmpty;
  }

  #follow(): void {
    // The reader may have scrolled since the last event.
    this.onScroll();
    if (!this.following || !this.#scroller || this.host.messages.length === 0) return;
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
    this.#lastTop = this.#scroller.scrollTop;
  }

  #setFollowing(following: boolean): void {
    if (following === this.following) return;
    this.following = following;
    this.host.requestUpdate();
  }
}
