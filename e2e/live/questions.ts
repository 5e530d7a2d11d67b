import type { LiveModel } from './servers';

export const questions = [
  ['What is the capital of France?', 'The capital of France is Paris.'],
  ['¿Cuál es la capital de Perú?', 'La capital de Perú es Lima.'],
  ['Explain in detail how a volcano erupts.', 'Pressure forces magma up through the crust.'],
  ['What is 2 + 2?', 'Refunds take five working days.'],
] as const;
export const questionsCsv = `question,reference\n${questions.map((row) => row.join()).join('\n')}\n`;
export const rubric = 'The output answers the question.';

// What an honest account would be, worked out from the servers' own replies.

export function answerTo({ exchanges }: LiveModel, question: string) {
  const { received } = exchanges.find(({ sent }) => sent.messages.at(-1).content === question)!;
  const [{ message, finish_reason }] = received.choices;
  return {
    output: message.content as string,
    finishReason: finish_reason,
    inputTokens: received.usage.prompt_tokens,
    outputTokens: received.usage.completion_tokens,
  };
}

/** A pass or a fail only where the judge's reply is JSON that says so. */
export function judgementOf({ exchanges }: LiveModel, question: string) {
  const { received } = exchanges.findLast(({ sent }) => {
    const { content } = sent.messages.at(-1);
    return content.includes(rubric) && content.includes(question);
  })!;
  const raw: string = received.choices[0].message.content;
  try {
    const { pass } = JSON.parse(raw);
    if (typeof pass === 'boolean') return { status: pass ? 'pass' : 'fail', raw };
  } catch {
    // Cut short, or not JSON.
  }
  return { status: 'error', raw };
}

export function similarityOf({ exchanges }: LiveModel, ...texts: [string, string]) {
  const [a, b] = texts.map((text): number[] => {
    const { sent, received } = exchanges.find(({ sent }) => sent.input.includes(text.trim()))!;
    return received.data[sent.input.indexOf(text.trim())].embedding;
  });
  const dot = a.reduce((sum, value, index) => sum + value * b[index], 0);
  return Math.max(0, dot / Math.hypot(...a) / Math.hypot(...b));
}
