const holdsFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

/** Lets files be dropped on an element, until the signal aborts. A drop never navigates the page away. */
export function listenForDrops(
  element: HTMLElement,
  target: { accepts(): boolean; hover(isOver: boolean): void; drop(files: File[]): void },
  signal: AbortSignal,
): void {
  const over = (event: DragEvent): void => {
    if (!holdsFiles(event) || !event.dataTransfer) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = target.accepts() ? 'copy' : 'none';
    target.hover(target.accepts());
  };
  element.addEventListener('dragenter', over, { signal });
  element.addEventListener('dragover', over, { signal });
  element.addEventListener('dragleave', () => target.hover(false), { signal });
  element.addEventListener(
    'drop',
    (event) => {
      target.hover(false);
      if (!holdsFiles(event)) return;
      event.preventDefault();
      target.drop([...(event.dataTransfer?.files ?? [])]);
    },
    { signal },
  );
}
