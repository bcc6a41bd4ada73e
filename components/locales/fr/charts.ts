import type { ChartStrings } from '../../chart/strings.js';

export const charts: Partial<ChartStrings> = {
  chartTypes: {
    bar: 'Colonnes',
    line: 'Courbes',
    area: 'Aires',
    scatter: 'Nuage de points',
    pie: 'Secteurs',
    histogram: 'Histogramme',
  },
  plotTypes: {
    column: 'Colonnes',
    bar: 'Barres',
    line: 'Courbes',
    area: 'Aires',
    pie: 'Secteurs',
    doughnut: 'Anneau',
    scatter: 'Nuage de points',
    combined: 'Combiné',
    waterfall: 'Cascade',
    bubble: 'Bulles',
    radar: 'Radar',
    stock: 'Boursier',
    surface: 'Surface',
    ofPie: 'Secteurs de secteur',
    histogram: 'Histogramme',
    boxWhisker: 'Boîte à moustaches',
    treemap: 'Compartimentage',
    sunburst: 'Rayons de soleil',
    funnel: 'Entonnoir',
    regionMap: 'Carte',
  },
  chartNotDrawn: (type, title) =>
    `Graphique (${type})${title && ` : ${title}`}. Il ne peut pas être affiché ici et reste dans le fichier.`,
  chartSeries: (amount) => `Série ${amount}`,
  chartCategory: 'Catégorie',
  chartTrend: (series) => `Tendance de ${series}`,
  chartTitle: (y, x) => `${y} par ${x}`,
  chartSummary: (type, title, lowest, highest) =>
    `Graphique (${type}) : ${title}. Minimum ${lowest} ; maximum ${highest}.`,
  chartCut: (what, shown, total) =>
    what === 'points'
      ? `Échantillon régulier de ${shown} points sur ${total} lignes.`
      : `Les ${shown} plus grandes ${what === 'series' ? 'séries' : 'catégories'} sur ${total}.`,
  chartBlank: '(vide)',
  chartOther: 'Autres',
  chartTable: 'Valeurs',
  chartTableCut: (shown, total) => `Les ${shown} premières sur ${total}.`,
  chartEmpty: 'Aucune ligne à afficher.',
  chartErrors: (error) => `Rien à tracer : les cellules contiennent des erreurs, comme ${error}`,
  chartGone: 'Ce graphique n’est plus dans le classeur.',
  chartSave: 'Enregistrer en PNG',
};
