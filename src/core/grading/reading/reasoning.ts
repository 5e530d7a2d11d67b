// This file is in the first bundle.

const r = String.raw;
const tag = '(?:seed:)?(?:think|thinking|thought|reasoning)';

/** The exported Python is given these too. Each has the reasoning as its group. */
export const reasoningBlocks = [
  r`^\s*<${tag}(?: [^<>]*)?>([\s\S]*?)(?:</${tag}>|$)\s*`,
  r`^\s*\[THINK\]([\s\S]*?)(?:\[/THINK\]|$)\s*`,
  r`^\s*◁think▷([\s\S]*?)(?:◁/think▷|$)\s*`,
  r`^\s*<\|channel\|>analysis<\|message\|>([\s\S]*?)(?:<\|end\|>(?:<\|start\|>assistant)?(?:<\|channel\|>final<\|message\|>)?|$)\s*`,
  r`^\s*<\|begin_of_thought\|>([\s\S]*?)(?:<\|end_of_thought\|>|$)\s*`,
  // The same model with its special tokens left out, and `ollama run`.
  r`^analysis([\s\S]*?)assistantfinal\s*`,
  r`^\s*Thinking\.\.\.\r?\n([\s\S]*?)\.\.\.done thinking\.\s*`,
  // Some chat templates open the block themselves. In JSON, code or mid-sentence, the tag is quoted.
  r`^(?!\s*(?:\{\s*"|\[\s*["{]|\x60{3})|[\s\S]*<think[ >])([\s\S]*?)(?:(?<![ \x60"'(])</think>|(?<= )</think>(?= ?[\r\n]))\s*`,
];

const blocks = reasoningBlocks.map((source) => new RegExp(source, 'i'));
const opening = /^\s*(?:[<[◁]|analysis|thinking\.)/i;

/** Every output is asked this for every criterion, so no pattern may read it to its end. */
const mayReason = (text: string): boolean => opening.test(text) || text.includes('</think>');

interface Reasoned {
  /** Unset where the text does not start with any. */
  readonly reasoning?: string;
  readonly answer: string;
}

/** Parts a model's leading reasoning, closed or not, from its answer. */
export function splitReasoning(text: string): Reasoned {
  const parts: string[] = [];
  let answer = text;
  while (mayReason(answer)) {
    const found = blocks.reduce<RegExpExecArray | null>(
      (it, next) => it ?? next.exec(answer),
      null,
    );
    if (!found) break;
    parts.push(found[1]?.trim() ?? '');
    answer = answer.slice(found[0].length);
  }
  return parts.length > 0 ? { reasoning: parts.join('\n\n'), answer } : { answer };
}
