/** What operations need from further out. An element supplies each, and what needs a missing one isn't listed. */
export interface Ports {
  /** Hands the person a file. */
  download?(file: Blob, name: string): void;
  /** Asks the chat's model one question, with no tools, and gives its text. */
  model?(request: { system: string; prompt: string; signal?: AbortSignal }): Promise<string>;
  /** Asks the person a yes-or-no question in the grid. */
  confirm?(question: string, signal?: AbortSignal): Promise<boolean>;
  /** Shows long work in the grid, with a button that calls `cancel`. */
  progress?(label: string, cancel: () => void): { update(fraction: number): void; finish(): void };
}
