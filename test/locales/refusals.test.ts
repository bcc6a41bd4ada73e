// A pack recognizes refusals by their English, so each is provoked here as a person would.
import assert from 'node:assert/strict';
import { describe, it, mock } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkLimit } from '../../src/base/limits.js';
import { toOpError } from '../../src/base/failure.js';
import { SENTENCES } from '../../components/locales/refusals.js';
import { createGridController } from '../../src/entries/core.js';
import { agentOn, grid, ok } from '../controller/support.js';
import { PACKS } from './packs.js';

const german = PACKS.get('de').strings;

function orders(options = {}) {
  const columns = [
    { id: 'qty', type: 'number' },
    { id: 'due', type: 'date' },
    { id: 'paid', type: 'boolean' },
    { id: 'state', type: 'select', options: ['open', 'sent'] },
    { id: 'code', validate: (value) => value === 'ok' || (value === 'own' && 'Kürzel fehlt.') },
    { id: 'fixed', editable: false },
    { id: 'late', editable: () => false },
    { id: 'twice', formula: '=[@qty]*2' },
  ];
  const rows = [{ id: 'a', qty: 1, due: '2026-01-02', paid: true, state: 'open', code: 'ok', fixed: 'x', late: 'x' }];
  return createGridController({ columns, rows, locale: 'de-DE', ...options }).as({ kind: 'user' });
}

/** What the last of some calls answers. */
async function after(calls, options = {}) {
  const person = orders(options);
  for (const [tool, input] of calls.slice(0, -1)) ok(await person.execute(`grid_${tool}`, input));
  const [tool, input] = calls.at(-1);
  return person.execute(`grid_${tool}`, input);
}

const enter = (range, text) => ['enter_text', { range, text }];
const typed = (range, text, options = {}) => after([enter(range, text)], options);
const validated = (rule) => after([['set_validation', { range: 'K5', ...rule }], enter('K5', 'abc')]);
const compared = (operator, ...values) => validated({ type: 'decimal', operator, values });

async function saved(save) {
  const person = orders({ save });
  ok(person.setCell('a', 'qty', 2));
  for (let turn = 0; turn < 500 && person.saveStatus.pending > 0 && !person.saveStatus.problem; turn++) await sleep(5);
  return { code: 'internal', message: person.saveStatus.problem ?? person.saveStatus.rejected[0]?.reason ?? '' };
}

function pastLimit(limit, amount) {
  try {
    return checkLimit(limit, amount);
  } catch (thrown) {
    return toOpError(thrown);
  }
}

async function revertedLate() {
  const controller = grid();
  for (const [value, turn] of ['one', 'two'].entries())
    ok(await agentOn(controller)('set_cell', { rowId: 'a', columnId: 'age', value }, { turn }));
  return controller.revertTurn('one');
}

const CASES = [
  [() => typed('A2', 'abc'), 'Spalte „qty“: "abc" ist keine Zahl. Schreiben Sie zum Beispiel 12,5.'],
  [
    () => typed('B2', '31.02.2026'),
    'Spalte „due“: "31.02.2026" ist kein Datum. Schreiben Sie zum Beispiel 2026-03-31.',
  ],
  [() => typed('C2', 'hm'), 'Spalte „paid“: "hm" ist weder TRUE noch FALSE.'],
  [() => typed('D2', 'lost'), /^Spalte „state“: „lost“ steht nicht zur Auswahl\. Am ähnlichsten: "\w+", "\w+"\.$/],
  [() => typed('E2', 'no'), 'Spalte „code“: Der Wert ist ungültig.'],
  [() => typed('E2', 'own'), 'Spalte „code“: Kürzel fehlt.'],
  [() => typed('A2', '5', { validateRow: () => 'Zu viel.' }), 'Zeile „a“: Zu viel.'],
  [
    () => validated({ options: ['x', 'y'], error: 'Nur x, y' }),
    'K5: Nur x, y. Wählen Sie aus der Liste, etwa "x", "y".',
  ],
  [
    () => validated({ type: 'whole', operator: 'between', values: [1, 5] }),
    'K5: Erwartet wird eine ganze Zahl zwischen 1 und 5.',
  ],
  [
    () => validated({ type: 'date', operator: 'lessThan', values: ['2026-03-01'] }),
    'K5: Erwartet wird ein Datum kleiner als 2026-03-01.',
  ],
  [
    () => validated({ type: 'time', operator: 'greaterThanOrEqual', values: [0.5] }),
    'K5: Erwartet wird eine Uhrzeit ab 12:00.',
  ],
  [
    () => validated({ type: 'textLength', operator: 'lessThanOrEqual', values: [2] }),
    'K5: Erwartet wird eine Textlänge bis 2.',
  ],
  [() => compared('notBetween', 1.5, 2), 'K5: Erwartet wird eine Zahl außerhalb von 1,5 bis 2.'],
  [() => compared('equal', 1), 'K5: Erwartet wird eine Zahl gleich 1.'],
  [() => compared('notEqual', 1), 'K5: Erwartet wird eine Zahl ungleich 1.'],
  [() => compared('greaterThan', 1), 'K5: Erwartet wird eine Zahl größer als 1.'],
  [
    () => validated({ type: 'custom', formula: '=K5=1' }),
    /^K5: Der Wert muss die Formel =?K5=1 erfüllen \(geschrieben für K5\)\.$/,
  ],
  [
    () => typed('A2', '5', { readOnly: true }),
    'Die Tabelle ist schreibgeschützt. Lesen, Sortieren und Filtern sind weiterhin möglich.',
  ],
  [() => typed('F2', 'y'), 'Die Spalte „fixed“ kann nicht bearbeitet werden.'],
  [() => typed('G2', 'y'), 'Die Spalte „late“ kann in Zeile „a“ nicht bearbeitet werden.'],
  [
    () => orders().setCell('a', 'twice', 1),
    /^Die Spalte „twice“ wird durch ihre Formel berechnet\. Ändern .* Spalte\.$/,
  ],
  [
    () => after([['protect_sheet', {}], enter('A2', '5')]),
    /^Das Blatt „\w+“ ist geschützt, und A2 ist gesperrt\. Heben .* auf\.$/,
  ],
  [
    () =>
      after([
        ['protect_sheet', {}],
        ['set_format', { range: 'A2', bold: true }],
      ]),
    /lässt diese Änderung nicht zu\. Heben/,
  ],
  [() => pastLimit('cellsInWrite', 250_001), 'Zu viele Zellen: 250.001 statt höchstens 250.000.'],
  [() => typed('K5', `=${'1+'.repeat(5000)}1`), /^Zu viele Zeichen: 10\.00\d statt höchstens 8\.192\./],
  [
    () => pastLimit('columnsInPivot', 1001),
    'Ein Grenzwert ist überschritten: 1.001 statt höchstens 1.000 (columns in one pivot).',
  ],
  [
    () =>
      after([
        ['add_sheet', { name: 'Q1' }],
        ['add_sheet', { name: 'Q1' }],
      ]),
    'Der Name „Q1“ wird bereits verwendet. Wählen Sie einen anderen.',
  ],
  [revertedLate, /^Das Geänderte wurde seitdem erneut geändert\./],
  [() => typed('K5', '=1+'), 'Die Formel ist unvollständig: An Position 4 fehlt etwas.'],
  [
    () => typed('K5', '=SUM(1;2)'),
    'Die Formel enthält an Position 7 unerwartet „;“. Trennen Sie Argumente mit Kommas.',
  ],
  [() => typed('K5', '="a'), /^Die Formel enthält an Position 2 .* Schließen Sie den Text/],
  [() => typed('K5', '=xyzzy'), /^Die Formel enthält an Position 2 den unbekannten Namen „xyzzy“\. Text steht in/],
  [() => typed('K5', '=ABS(1,2)'), /^ABS an Position 2 hat die falsche Anzahl von Argumenten\. Schreiben Sie ABS\(/],
  [() => saved(async () => ({ rejected: [{ rowId: 'a' }] })), 'Der Server hat die Änderung abgelehnt.'],
  [() => saved(async () => new Response(null, { status: 503 })), 'Der Server hat mit 503 geantwortet.'],
  [() => saved(() => Promise.reject(new TypeError('Failed to fetch'))), 'Der Server ist nicht erreichbar.'],
  [stalled, 'Der Server hat nicht rechtzeitig geantwortet.'],
];

async function stalled() {
  const timeout = new AbortController();
  mock.method(AbortSignal, 'timeout', () => timeout.signal, { times: 1 });
  return saved(async (_, { signal }) => {
    timeout.abort();
    signal.throwIfAborted();
  });
}

const refusals = [];
for (const [provoke] of CASES) refusals.push(await provoke());

describe('a refusal for a person', () => {
  for (const [index, [, expected]] of CASES.entries()) {
    it(`reads ${expected}`, () => {
      assert[typeof expected === 'string' ? 'equal' : 'match'](german.refusal(refusals[index]), expected);
    });
  }

  it('is provoked here for every sentence that packs translate', () => {
    const isMet = ({ source }) => refusals.some(({ message }) => new RegExp(source).test(message));
    assert.deepEqual(
      Object.keys(SENTENCES).filter((name) => !isMet(SENTENCES[name])),
      [],
    );
  });

  it('starts with a sentence for its code where the cause is not recognized, and keeps the cause', async () => {
    const error = await after([['activate_sheet', { sheet: 'Nope' }]]);
    assert.equal(german.refusal(error), `Etwas Benötigtes wurde nicht gefunden. ${error.message}`);
    assert.equal(german.refusal({ code: 'teapot', message: 'No.' }), 'Ein Fehler ist aufgetreten. No.');
  });

  it('keeps what the person typed as it is', async () => {
    const text = 'The server refused it. $1 $&';
    assert.ok(german.refusal(await typed('A2', text)).includes(`"${text}" ist keine Zahl`));
  });

  for (const [language, { strings }] of PACKS) {
    it(`has its own words in ${language}, and the names and figures of the English`, () => {
      for (const error of refusals) {
        const said = strings.refusal(error);
        assert.doesNotMatch(said, /\$\d|undefined/);
        for (const pattern of Object.values(SENTENCES)) {
          const [whole, ...groups] = new RegExp(pattern.source).exec(error.message) ?? [];
          if (whole === undefined) continue;
          assert.ok(!said.includes(whole), said);
          const bare = (text) => text.replace(/(?<=\d)[\s.,](?=\d)/g, '');
          // A limit's English unit is left out where a sentence of its own names it.
          const kept = pattern === SENTENCES.pastLimit ? groups.slice(0, 2) : groups;
          for (const group of kept) assert.ok(bare(said).includes(bare(group)), said);
        }
      }
    });
  }
});
