// What a person may do next. Each step is whole: it leaves no menu or form open.
import { click, press, type } from '../../../support/input.js';
import { dialog, partOf, textOf, visible, waitFor } from '../panels/support.js';
import { clickAt, copyElsewhere, dragBetween, inside, settled } from '../support.js';

/** These open the browser's own dialogs, or wait for a permission or a model. */
const LEAVES_PAGE = /^(?:File|Paste|Picture|Insert a picture|Export|Open|Connect)|AI column/;
const ENTRIES = ['7', 'Pear', 'O', '1/15/2025', '12%', '=B2*2', '=SUM(B2:B4', '=Sheet9!A1', '=1+', 'Total', ' '];
const CLIPS = ['1\t2\n3\t4', 'Name\tAge\nAda\t36\nBo\t41', 'one', '"two\nlines"\t$3.50', '=A1'];
const MOVES = ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight', 'Home', 'End'];
const CHORDS = [
  ...['Delete', 'Control+d', 'Control+r', 'Control+b', 'Enter', 'Shift+Enter', 'PageDown', 'PageUp', 'Control+a'],
  ...['Shift+ ,Control+Shift++', 'Control+ ,Control+Shift++', 'Shift+ ,Control+-', 'Control+ ,Control+-'],
];

const isLocal = (element) => !LEAVES_PAGE.test(element.ariaLabel ?? textOf(element));

/** A point on the cells or, with a share of 0, on their letters or numbers. */
function pointOn({ grid, random }, across = 0.1 + random() * 0.7, down = 0.1 + random() * 0.7) {
  const { x, y, width, height } = inside(grid, 'canvas').getBoundingClientRect();
  return [Math.round(x + 12 + across * width), Math.round(y + 8 + down * height)];
}

async function fillInForm({ grid, pick, note }) {
  note(`form "${dialog(grid).ariaLabel}"`);
  const field = pick(
    visible(dialog(grid), '.sp-body :is(input[type=text], input:not([type]), textarea, [type=checkbox])'),
  );
  if (field) await click(field);
  if (field && field.type !== 'checkbox') await type(note(pick(['2', 'x', 'B2:C4'])));
  const apply = dialog(grid)?.querySelector('.sp-primary');
  if (apply && pick([true, true, false])) {
    await click(apply);
    await waitFor(() => !dialog(grid)?.querySelector('.sp-primary[aria-disabled]'), 'the end of the form’s work');
  }
  // The first Escape may only close a list, or empty a search field.
  for (let tries = 0; dialog(grid) && tries < 3; tries++) await press('Escape');
}

/** Goes down the open menu to one of its items, and through the form that this may open. */
async function choose(walk) {
  const { grid, pick, note } = walk;
  await settled(grid);
  for (let menu; (menu = partOf(grid, 'menu')); await settled(grid)) {
    const item = pick(visible(menu, 'button:not([aria-disabled])').filter(isLocal));
    if (item) note(`"${textOf(item)}"`);
    await (item ? click(item) : press('Tab'));
  }
  if (dialog(grid)) await fillInForm(walk);
}

async function endEdit({ grid, pick, note }) {
  await press(note(pick(['Enter', 'Enter', 'Control+Enter', 'Escape'])));
  await settled(grid);
  for (let tries = 0; inside(grid, '.sg-editor.sg-open') && tries < 2; tries++) await press('Escape');
}

export const STEPS = {
  click: (walk) => clickAt(walk.note(pointOn(walk)), walk.note(walk.pick([[], [], ['Shift'], ['Control']]))),
  drag: (walk) => dragBetween(walk.note(pointOn(walk)), walk.note(pointOn(walk))),
  move: ({ pick, note }) => press(note(pick(['', 'Shift+', 'Control+']) + pick(MOVES))),
  keys: ({ pick, note }) => press(...note(pick(CHORDS)).split(',')),
  undo: ({ pick, note }) =>
    press(...note(pick([['Control+z'], ['Control+z', 'Control+z'], ['Control+z', 'Control+y']]))),
  async enter(walk) {
    await type(walk.note(walk.pick(ENTRIES)));
    await endEdit(walk);
  },
  async shortcut(walk) {
    await press(walk.note(walk.pick(['Alt+=', 'Control+;', 'F2'])));
    await endEdit(walk);
  },
  async paste({ grid, pick, note }) {
    await copyElsewhere(grid, note(pick(CLIPS)));
    await press('Control+v');
  },
  async copy(walk) {
    await press(walk.note(walk.pick(['Control+c', 'Control+x'])));
    await clickAt(walk.note(pointOn(walk)));
    await press('Control+v');
  },
  async cellMenu(walk) {
    await clickAt(walk.note(pointOn(walk)), [], 'right');
    await choose(walk);
  },
  async lineMenu(walk) {
    await clickAt(walk.note(walk.pick([pointOn(walk, 0), pointOn(walk, undefined, 0)])), [], 'right');
    await choose(walk);
  },
  async keyMenu(walk) {
    await press(walk.note(walk.pick(['Shift+F10', 'Control+1'])));
    await choose(walk);
  },
  async toolbar(walk) {
    const buttons = visible(walk.grid.shadowRoot, '[role=toolbar] button').filter(isLocal);
    const button = walk.pick(buttons.filter(({ ariaLabel }) => ariaLabel !== 'History'));
    walk.note(button.ariaLabel);
    await click(button);
    await choose(walk);
  },
  async tab(walk) {
    const tab = walk.pick(visible(walk.grid.shadowRoot, '[part~=tab], [aria-label="Add a sheet"]'));
    walk.note(tab.ariaLabel ?? textOf(tab));
    await click(tab);
    await choose(walk);
  },
  async find({ grid, pick, note }) {
    await press('Control+f');
    await settled(grid);
    await type(note(pick(['a', '1', 'zz'])));
    await press('Enter', 'Escape');
  },
};
