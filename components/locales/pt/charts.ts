import type { ChartStrings } from '../../chart/strings.js';

export const charts: Partial<ChartStrings> = {
  chartTypes: {
    bar: 'Colunas',
    line: 'Linhas',
    area: 'Área',
    scatter: 'Dispersão',
    pie: 'Pizza',
    histogram: 'Histograma',
  },
  plotTypes: {
    column: 'Colunas',
    bar: 'Barras',
    line: 'Linhas',
    area: 'Área',
    pie: 'Pizza',
    doughnut: 'Rosca',
    scatter: 'Dispersão',
    combined: 'Combinação',
    waterfall: 'Cascata',
    bubble: 'Bolhas',
    radar: 'Radar',
    stock: 'Ações',
    surface: 'Superfície',
    ofPie: 'Pizza de pizza',
    histogram: 'Histograma',
    boxWhisker: 'Caixa estreita',
    treemap: 'Mapa de árvore',
    sunburst: 'Explosão solar',
    funnel: 'Funil',
    regionMap: 'Mapa',
  },
  chartNotDrawn: (type, title) =>
    `Gráfico (${type})${title && `: ${title}`}. Não pode ser desenhado aqui e permanece no arquivo.`,
  chartSeries: (amount) => `Série ${amount}`,
  chartCategory: 'Categoria',
  chartTrend: (series) => `Tendência de ${series}`,
  chartTitle: (y, x) => `${y} por ${x}`,
  chartSummary: (type, title, lowest, highest) => `Gráfico (${type}): ${title}. Mínimo ${lowest}; máximo ${highest}.`,
  chartCut: (what, shown, total) =>
    what === 'points'
      ? `Amostra uniforme de ${shown} pontos de ${total} linhas.`
      : `As ${shown} maiores de ${total} ${what === 'series' ? 'séries' : 'categorias'}.`,
  chartBlank: '(vazio)',
  chartOther: 'Outros',
  chartTable: 'Valores',
  chartTableCut: (shown, total) => `Os primeiros ${shown} de ${total}.`,
  chartEmpty: 'Não há linhas para mostrar.',
  chartErrors: (error) => `Nada a desenhar: as células contêm erros, como ${error}`,
  chartGone: 'Este gráfico não está mais na pasta de trabalho.',
  chartSave: 'Salvar como PNG',
};
