import { auditWorkbook } from '../../formula/audit/audit.js';
import type { FindingKind } from '../../formula/audit/finding.js';
import { joinRegions, regionAddress, traceFrom, type Region, type TraceDirection } from '../../formula/graph/trace.js';
import { checkFunctionsLoaded } from '../../formula/recalculate.js';
import type { Context } from '../define.js';
import { locateRegion } from './locate.js';

export interface TraceAnswer {
  /** The nearest come first. */
  readonly cells: string[];
  /** How many ranges there are, if only the first are listed. */
  readonly total?: number;
  /** The trace goes on past these. */
  readonly hasMore?: true;
  readonly note?: string;
}

export interface AuditFinding {
  readonly kind: FindingKind;
  readonly range: string;
  /** The first cell at fault, where the range also has others that aren't. */
  readonly first?: string;
  readonly message: string;
}

export interface AuditAnswer {
  /** Those of the call's sheet come first. */
  readonly findings: AuditFinding[];
  /** How many there are, if only the first are listed. */
  readonly total?: number;
}

const MOST_RANGES = 300;
const MOST_FINDINGS = 200;
const MOST_NAMED = 3;

export function runTrace(
  { cell, direction, depth }: { cell: string; direction: TraceDirection; depth: number },
  context: Context,
): TraceAnswer {
  const { workbook } = context;
  const { links, hasMore, indirect } = traceFrom(workbook, locateRegion(context, cell), direction, depth);
  const addresses = (regions: readonly Region[]): string[] => regions.map((region) => regionAddress(workbook, region));
  const found = links.map((link) => (direction === 'precedents' ? link.source : link.reader));
  // A few cells are easier to follow one by one, as their formulas name them.
  const distinct = [...new Set(addresses(found))];
  const cells = distinct.length > MOST_RANGES / 10 ? addresses(joinRegions(found)) : distinct;
  const unseen = addresses(indirect.slice(0, MOST_NAMED)).join(', ');
  return {
    cells: cells.slice(0, MOST_RANGES),
    ...(cells.length > MOST_RANGES && { total: cells.length }),
    ...(hasMore && { hasMore }),
    ...(unseen && { note: `References that INDIRECT or OFFSET work out aren't followed, as in ${unseen}.` }),
  };
}

export function runAudit({ range }: { range?: string }, context: Context): AuditAnswer {
  const { workbook, sheet } = context;
  checkFunctionsLoaded(workbook);
  const isElsewhere = (region: Region): number => Number(workbook.sheets[region.sheet].id !== sheet.id);
  const all = auditWorkbook(workbook, range === undefined ? undefined : locateRegion(context, range));
  const findings = all
    .sort((a, b) => isElsewhere(a) - isElsewhere(b))
    .slice(0, MOST_FINDINGS)
    .map((finding): AuditFinding => {
      const { kind, cellCount, explain } = finding;
      const [whole, first] = [finding, finding.first].map((region) => regionAddress(workbook, region));
      const others = cellCount > 1 ? ` ${cellCount.toLocaleString('en')} cells are like this.` : '';
      return { kind, range: whole, ...(first !== whole && { first }), message: explain() + others };
    });
  return { findings, ...(all.length > findings.length && { total: all.length }) };
}
