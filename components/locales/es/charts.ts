import type { ChartStrings } from '../../chart/strings.js';

export const charts: Partial<ChartStrings> = {
  chartTypes: {
    bar: 'Columnas',
    line: 'Líneas',
    area: 'Áreas',
    scatter: 'Dispersión',
    pie: 'Circular',
    histogram: 'Histograma',
  },
  plotTypes: {
    column: 'Columnas',
    bar: 'Barras',
    line: 'Líneas',
    area: 'Áreas',
    pie: 'Circular',
    doughnut: 'Anillo',
    scatter: 'Dispersión',
    combined: 'Combinado',
    waterfall: 'Cascada',
    bubble: 'Burbujas',
    radar: 'Radial',
    stock: 'Cotizaciones',
    surface: 'Superficie',
    ofPie: 'Circular con subgráfico',
    histogram: 'Histograma',
    boxWhisker: 'Cajas y bigotes',
    treemap: 'Rectángulos',
    sunburst: 'Proyección solar',
    funnel: 'Embudo',
    regionMap: 'Mapa',
  },
  chartNotDrawn: (type, title) =>
    `Gráfico (${type})${title && `: ${title}`}. No se puede dibujar aquí y se conserva en el archivo.`,
  chartSeries: (amount) => `Serie ${amount}`,
  chartCategory: 'Categoría',
  chartTrend: (series) => `Tendencia de ${series}`,
  chartTitle: (y, x) => `${y} por ${x}`,
  chartSummary: (type, title, lowest, highest) => `Gráfico (${type}): ${title}. Mínimo ${lowest}; máximo ${highest}.`,
  chartCut: (what, shown, total) =>
    what === 'points'
      ? `Muestra uniforme de ${shown} puntos de ${total} filas.`
      : `Las ${shown} mayores de ${total} ${what === 'series' ? 'series' : 'categorías'}.`,
  chartBlank: '(en blanco)',
  chartOther: 'Otros',
  chartTable: 'Valores',
  chartTableCut: (shown, total) => `Los primeros ${shown} de ${total}.`,
  chartEmpty: 'No hay filas que mostrar.',
  chartErrors: (error) => `Nada que dibujar: las celdas contienen errores, como ${error}`,
  chartGone: 'Este gráfico ya no está en el libro.',
  chartSave: 'Guardar como PNG',
};
