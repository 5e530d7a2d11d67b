import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { bleu, rougeL } from '../../src/core/grading/overlap';
import { mcNemarP } from '../../src/core/stats/mcnemar';
import { wilsonInterval } from '../../src/core/stats/wilson';
import { python } from './python';

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 9));

test('BLEU and ROUGE-L agree with nltk and rouge-score', async () => {
  const words = fc.array(fc.constantFrom('the', 'cat', 'sat', 'on', 'mat'), {
    minLength: 1,
    maxLength: 25,
    size: 'max',
  });
  const pairs = fc.sample(fc.tuple(words, words), { seed: 5, numRuns: 500 });
  const theirs = await python(
    `from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu
from rouge_score.rouge_scorer import RougeScorer
rouge, smooth = RougeScorer(["rougeL"]), SmoothingFunction().method1
result = [[sentence_bleu([wanted], got, smoothing_function=smooth, auto_reweigh=True),
           rouge.score(" ".join(wanted), " ".join(got))["rougeL"].fmeasure] for got, wanted in data]`,
    pairs,
  );
  expect(theirs).toEqual(pairs.map((pair) => near(bleu(...pair), rougeL(...pair))));
});

test('Wilson’s interval and McNemar’s test agree with scipy', async () => {
  const counts = [0, 1, 2, 5, 10, 18, 99, 130, 4900, 5000];
  const pairs = counts.flatMap((a) => counts.map((b) => [a, b])).slice(1);
  const theirs = await python(
    `from scipy.stats import binomtest
tests = [binomtest(a, a + b) for a, b in data]
result = [[*it.proportion_ci(method="wilson"), it.pvalue] for it in tests]`,
    pairs,
  );
  expect(theirs).toEqual(pairs.map(([a, b]) => near(...wilsonInterval(a, a + b)!, mcNemarP(a, b))));
});
