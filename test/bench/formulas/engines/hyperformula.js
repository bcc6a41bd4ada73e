// HyperFormula (GPL-3.0 key, benchmark use only). useColumnIndex is its documented fast lookup setting.
import { HyperFormula } from 'hyperformula';

export default async function hyperformula({ lookups }) {
  let hf;
  return {
    build(cells) {
      hf = HyperFormula.buildFromArray(cells, { licenseKey: 'gpl-v3', maxRows: 1_048_576, useColumnIndex: lookups });
    },
    set(row, col, value) {
      hf.setCellContents({ sheet: 0, row, col }, value);
    },
    get: (row, col) => hf.getCellValue({ sheet: 0, row, col }),
  };
}
