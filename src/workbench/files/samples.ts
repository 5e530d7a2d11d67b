/** Each id is a folder of data/. */
export const samples = [
  {
    id: 'support-triage',
    name: 'Support triage',
    blurb: 'Typical, hard and hostile tickets, sorted into JSON by category and priority.',
  },
  {
    id: 'refund-assistant',
    name: 'Refund assistant',
    blurb: 'RAG answers in Markdown, checked against the facts of a refund policy.',
  },
  {
    id: 'support-agent',
    name: 'Support agent',
    blurb: 'Conversations with tool calls, in nine languages, and mistakes to find in them.',
  },
] as const;

export type SampleId = (typeof samples)[number]['id'];

/** An imported case may come from a sample that this version lacks. */
export function sampleName(id: string): string {
  return samples.find((sample) => sample.id === id)?.name ?? id;
}
