// What each framework needs to type the elements' tags, properties and events in its templates.

/** A public element, as far as templates are concerned. */
export interface ElementApi {
  tag: string;
  className: string;
  properties: { name: string; type?: string; description?: string }[];
  events: { name: string; description?: string }[];
}

const lines = <Item>(items: Item[], write: (item: Item) => string): string => items.map(write).join('\n');
const classNames = (elements: ElementApi[]): string => elements.map(({ className }) => className).join(', ');
const doc = (description?: string): string => (description ? `  /** ${description} */\n` : '');

/** The grid takes any objects as rows, though it gives back typed ones. */
function settableType({ className }: ElementApi, name: string): string {
  return `${name === 'rows' ? 'readonly object[]' : `${className}['${name}']`} | undefined`;
}

/** `<Class>Props`, whose listeners are named by `listener`. */
function propsOf(element: ElementApi, listener: (event: string) => string): string {
  const { className, properties, events } = element;
  // These frameworks take `onBeforeTool` for a listener and never set it, so it has to be a type error.
  const settable = properties.filter(({ name }) => !name.startsWith('on'));
  const unsettable = properties.filter(({ name }) => name.startsWith('on'));
  return `export interface ${className}Props {
${lines(settable, ({ name, description }) => `${doc(description)}  ${name}?: ${settableType(element, name)};`)}
${lines(unsettable, ({ name }) => `${doc('A template would take this for an event. Set it on the element.')}  ${name}?: never;`)}
${lines(events, ({ name, description }) => `${doc(description)}  '${listener(name)}'?: (event: HTMLElementEventMap['${name}'] & { currentTarget: ${className} }) => void;`)}
}
`;
}

function declarations(elements: ElementApi[], listener: (event: string) => string, registration: string): string {
  return `import type { ${classNames(elements)} } from 'agent-sheet';
${registration}
${lines(elements, (element) => propsOf(element, listener))}`;
}

/** The tags' entries in a framework's table of elements. */
function tags(elements: ElementApi[], standard: (className: string) => string): string {
  return lines(
    elements,
    ({ tag, className }) => `    '${tag}': Omit<${standard(className)}, keyof ${className}Props> & ${className}Props;`,
  );
}

/** A declaration file for React 19. */
export function reactTypings(elements: ElementApi[]): string {
  return declarations(
    elements,
    (event) => `on${event}`,
    `import type { DetailedHTMLProps, HTMLAttributes } from 'react';
export * from '../types/src/entries/react.js';

declare module 'react' {
  namespace JSX {
  interface IntrinsicElements {
${tags(elements, (className) => `DetailedHTMLProps<HTMLAttributes<${className}>, ${className}>`)}
  }
  }
}
`,
  );
}

/** A declaration file for Svelte 5. */
export function svelteTypings(elements: ElementApi[]): string {
  return declarations(
    elements,
    (event) => `on${event}`,
    `import type { HTMLAttributes } from 'svelte/elements';

declare module 'svelte/elements' {
  interface SvelteHTMLElements {
${tags(elements, (className) => `HTMLAttributes<${className}>`)}
  }
}
`,
  );
}

/** A declaration file for Vue 3. */
export function vueTypings(elements: ElementApi[]): string {
  const component = ({ tag, className }: ElementApi): string =>
    `    '${tag}': new () => ${className} & { $props: Omit<HTMLAttributes, keyof ${className}Props> & PublicProps & ${className}Props };`;
  return declarations(
    elements,
    (event) => `on${event.replace(/(?:^|-)(.)/g, (_, initial: string) => initial.toUpperCase())}`,
    `import type { HTMLAttributes, PublicProps } from 'vue';
export * from '../types/src/entries/vue.js';

declare module 'vue' {
  interface GlobalComponents {
${lines(elements, component)}
  }
}
`,
  );
}

/** Angular checks no binding on a custom element, so each gets a directive, as source for the app's own compiler. */
export function angularDirectives(elements: ElementApi[]): string {
  const transforms: Partial<Record<string, string>> = { boolean: 'booleanAttribute', number: 'numberAttribute' };
  const directive = (element: ElementApi): string => {
    const input = ({ name, type = '', description }: ElementApi['properties'][number]): string => {
      const options = transforms[type] ? `{ transform: ${transforms[type]} }` : '';
      const accepted = options ? type : settableType(element, name);
      return `${doc(description)}  @Input(${options}) set ${name}(value: ${accepted}) {
    this.element.${name} = value as ${element.className}['${name}'];
  }`;
    };
    return `@Directive({ selector: '${element.tag}' })
export class ${element.className}Directive {
  readonly element = inject<ElementRef<${element.className}>>(ElementRef).nativeElement;
${lines(element.properties, input)}
}
`;
  };
  return `import { booleanAttribute, Directive, ElementRef, inject, Input, numberAttribute } from '@angular/core';
import 'agent-sheet';
import type { ${classNames(elements)} } from 'agent-sheet';

${lines(elements, directive)}`;
}
