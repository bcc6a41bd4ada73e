import type { ChartStrings } from '../../chart/strings.js';

export const charts: Partial<ChartStrings> = {
  chartTypes: {
    bar: 'Säule',
    line: 'Linie',
    area: 'Fläche',
    scatter: 'Punkt (XY)',
    pie: 'Kreis',
    histogram: 'Histogramm',
  },
  plotTypes: {
    column: 'Säule',
    bar: 'Balken',
    line: 'Linie',
    area: 'Fläche',
    pie: 'Kreis',
    doughnut: 'Ring',
    scatter: 'Punkt (XY)',
    combined: 'Kombi',
    waterfall: 'Wasserfall',
    bubble: 'Blase',
    radar: 'Netz',
    stock: 'Kurs',
    surface: 'Oberfläche',
    ofPie: 'Kreis aus Kreis',
    histogram: 'Histogramm',
    boxWhisker: 'Kastengrafik',
    treemap: 'Treemap',
    sunburst: 'Sunburst',
    funnel: 'Trichter',
    regionMap: 'Karte',
  },
  chartNotDrawn: (type, title) =>
    `Diagramm (${type})${title && `: ${title}`}. Es kann hier nicht dargestellt werden und bleibt in der Datei.`,
  chartSeries: (amount) => `Datenreihe ${amount}`,
  chartCategory: 'Kategorie',
  chartTrend: (series) => `Trend von ${series}`,
  chartTitle: (y, x) => `${y} nach ${x}`,
  chartSummary: (type, title, lowest, highest) =>
    `Diagramm (${type}): ${title}. Niedrigster Wert ${lowest}; höchster Wert ${highest}.`,
  chartCut: (what, shown, total) =>
    what === 'points'
      ? `Eine gleichmäßige Stichprobe von ${shown} Punkten aus ${total} Zeilen.`
      : `Die größten ${shown} von ${total} ${what === 'series' ? 'Datenreihen' : 'Kategorien'}.`,
  chartBlank: '(Leer)',
  chartOther: 'Sonstige',
  chartTable: 'Werte',
  chartTableCut: (shown, total) => `Die ersten ${shown} von ${total}.`,
  chartEmpty: 'Keine Zeilen zum Anzeigen.',
  chartErrors: (error) => `Nichts darzustellen: Die Zellen enthalten Fehler wie ${error}`,
  chartGone: 'Dieses Diagramm ist nicht mehr in der Arbeitsmappe.',
  chartSave: 'Als PNG speichern',
};
