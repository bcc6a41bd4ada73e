import type { ChartStrings } from '../../chart/strings.js';

export const charts: Partial<ChartStrings> = {
  chartTypes: { bar: '縦棒', line: '折れ線', area: '面', scatter: '散布図', pie: '円', histogram: 'ヒストグラム' },
  plotTypes: {
    column: '縦棒',
    bar: '横棒',
    line: '折れ線',
    area: '面',
    pie: '円',
    doughnut: 'ドーナツ',
    scatter: '散布図',
    combined: '組み合わせ',
    waterfall: 'ウォーターフォール',
    bubble: 'バブル',
    radar: 'レーダー',
    stock: '株価',
    surface: '等高線',
    ofPie: '補助円付き円',
    histogram: 'ヒストグラム',
    boxWhisker: '箱ひげ図',
    treemap: 'ツリーマップ',
    sunburst: 'サンバースト',
    funnel: 'じょうご',
    regionMap: 'マップ',
  },
  chartNotDrawn: (type, title) =>
    `グラフ (${type})${title && `: ${title}`}。ここでは表示できませんが、ファイルには残ります。`,
  chartSeries: (amount) => `系列 ${amount}`,
  chartCategory: '項目',
  chartTrend: (series) => `${series} の近似曲線`,
  chartTitle: (y, x) => `${x} 別の ${y}`,
  chartSummary: (type, title, lowest, highest) => `グラフ (${type}): ${title}。最小 ${lowest}、最大 ${highest}。`,
  chartCut: (what, shown, total) =>
    what === 'points'
      ? `${total} 行から均等に抽出した ${shown} 点です。`
      : `${total} ${what === 'series' ? '系列' : '項目'}のうち上位 ${shown} 件です。`,
  chartBlank: '(空白)',
  chartOther: 'その他',
  chartTable: '値',
  chartTableCut: (shown, total) => `${total} 件のうち最初の ${shown} 件です。`,
  chartEmpty: '表示する行がありません。',
  chartErrors: (error) => `描画できません: セルに ${error} などのエラーがあります`,
  chartGone: 'このグラフはブックから削除されています。',
  chartSave: 'PNG として保存',
};
