// Views, charts, highlights and pivots hold formulas over records, as conditions and as computed fields.

import type { PivotSpec } from '../query/group/pivot.js';
import type { Where } from '../query/view/view-types.js';

type Change = (formula: string) => string;

/** A view, or a sheet's object. */
interface Holder {
  readonly filter?: Where | null;
  readonly where?: Where;
  readonly spec?: PivotSpec;
}

function changeWhere(where: Where, change: Change): Where {
  if (typeof where === 'string') return change(where);
  if ('and' in where) return { and: where.and.map((part) => changeWhere(part, change)) };
  if ('or' in where) return { or: where.or.map((part) => changeWhere(part, change)) };
  return 'not' in where ? { not: changeWhere(where.not, change) } : where;
}

function changeSpec(spec: PivotSpec, change: Change): PivotSpec {
  const changeField = <Field extends string | { formula?: string }>(field: Field): Field =>
    typeof field === 'object' && field.formula ? { ...field, formula: change(field.formula) } : field;
  return {
    ...withRecordFormulas(spec, change),
    rows: spec.rows.map(changeField),
    columns: spec.columns.map(changeField),
    values: spec.values.map(changeField),
  };
}

/** A view or an object with each of those formulas changed. */
export function withRecordFormulas<T extends object>(holder: T, change: Change): T {
  const { filter, where, spec } = holder as Holder;
  return {
    ...holder,
    ...(filter && { filter: changeWhere(filter, change) }),
    ...(where && { where: changeWhere(where, change) }),
    ...(spec?.rows && { spec: changeSpec(spec, change) }),
  };
}
