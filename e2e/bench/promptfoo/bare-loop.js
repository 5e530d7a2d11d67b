// The least that grading can cost: the suite's four checks in a loop, from a file to a file.
import { readFileSync, writeFileSync } from 'node:fs';
import { distance } from 'fastest-levenshtein';

const [pattern, maxDistance] = [new RegExp(process.argv[2]), Number(process.argv[3])];
const results = [];
for (const line of readFileSync('cases.jsonl', 'utf8').split('\n')) {
  const { id, answer, expected, keyword } = JSON.parse(line);
  const passes = [
    answer === expected,
    answer.includes(keyword),
    pattern.test(answer),
    distance(answer, expected) <= maxDistance,
  ];
  results.push({ id, output: answer, passes });
}
writeFileSync('bare.json', JSON.stringify(results));
