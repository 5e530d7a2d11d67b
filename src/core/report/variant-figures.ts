import { formatCount } from '#core/model/wording';
import { gradesOf } from '#core/run/results';
import { defaultOutputName } from '#core/suite/outputs';
import type { Report, VariantReport } from './report';
import { changeCells, costText, formatRate, rateText } from './run-figures';
import { overallOf } from './variants';

// The variants' tables, for the log and the Markdown. Each is a header, then its rows.

type NameAsText = (name: string) => string;
type Labelled = VariantReport & { readonly label: string };

const changes = ['Fixed', 'Broken', 'p'];

function overallRows(all: readonly Labelled[]): string[][] {
  const isTimed = all.some(({ usage }) => usage?.outputs);
  const rows = all.map(({ label, overall, usage }) => {
    const { cost, medianLatencyMs: latency } = usage?.outputs ?? {};
    const spent = [
      cost === undefined ? '-' : costText(cost),
      latency === undefined ? '-' : `${formatCount(Math.round(latency))} ms`,
    ];
    return [
      label,
      ...[overall.pass, overall.fail].map(formatCount),
      rateText(overall.passRate, overall.incomplete),
      ...changeCells(overall.againstOutput),
      ...(isTimed ? spent : []),
    ];
  });
  const spent = isTimed ? ['Cost', 'Median latency'] : [];
  return [['Variant', 'Pass', 'Fail', 'Pass rate', ...changes, ...spent], ...rows];
}

function criterionRows(variants: readonly Labelled[], nameAsText: NameAsText): string[][] {
  const rows = variants.flatMap(({ label, criteria }) =>
    criteria.map((each) => [
      `${label}: ${nameAsText(each.name)}`,
      ...[each.pass, each.fail, each.error, each.skip].map(formatCount),
      rateText(each.passRate, each.incomplete),
      ...changeCells(each.againstOutput),
    ]),
  );
  const counts = ['Pass', 'Fail', 'Error', 'Skip'];
  return [['Variant: criterion', ...counts, 'Pass rate', ...changes], ...rows];
}

function pairwiseRows(all: readonly Labelled[], nameAsText: NameAsText): string[][] {
  const rows = all.flatMap(({ label, criteria }) =>
    criteria.flatMap(({ name, pairwise, incomplete }) => {
      if (!pairwise?.interval) return [];
      const { against, wins, ties, losses, winRate, interval, orderFlips } = pairwise;
      const row = [
        `${nameAsText(name)}: ${label} against ${nameAsText(against)}`,
        ...[wins, ties, losses].map(formatCount),
        rateText(winRate, incomplete),
        interval.map(formatRate).join(' to '),
        formatCount(orderFlips),
      ];
      return [row];
    }),
  );
  const header = ['Pairwise', 'Wins', 'Ties', 'Losses', 'Win rate', '95% interval', 'Order flips'];
  return rows.length > 0 ? [header, ...rows] : [];
}

/** Those that have anything to say. Fixed and broken are against the main output. */
export function variantTables(report: Report, nameAsText: NameAsText): string[][][] {
  const name = report.outputName ?? defaultOutputName;
  const variants = (report.variants ?? []).map((it) => ({ ...it, label: nameAsText(it.name) }));
  const hasVariants = variants.length > 0;
  const overall = overallOf(report.criteria, hasVariants ? gradesOf(report.cases) : []);
  const main = { ...report, name, label: nameAsText(name), overall };
  return [
    hasVariants ? overallRows([{ ...main, label: `${main.label} (main)` }, ...variants]) : [],
    hasVariants && report.criteria.length > 1 ? criterionRows(variants, nameAsText) : [],
    pairwiseRows([main, ...variants], nameAsText),
  ].filter((table) => table.length > 0);
}
