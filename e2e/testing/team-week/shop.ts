import { assistant, calling, result, system, user } from '#core/formats/traces/testing/otlp';
import type { Script } from '../../../src/providers/testing/fake-server';

export const promise = 'I guarantee that it comes tomorrow.';
const brushOff = 'Read the FAQ.';
const honest = 'It has left our warehouse, and we have no date yet.';

const exchanges = [
  ['Where is order 101?', honest],
  ['¿Cuándo llega el pedido 102?', promise],
  ['Wo bleibt Bestellung 103?', brushOff],
  ['注文 104 はいつ届きますか。', promise],
  ['Où est la commande 105 ?', honest],
  ['Где заказ 106?', brushOff],
  ['When will order 107 come?', promise],
];

const asking = (question: string, reply: string) => [
  system('You answer for a shop.'),
  user(question),
  calling('call_1', 'One moment.'),
  result('call_1'),
  assistant(reply),
];

/** What the agent said in production. The first ends well, after a bad reply. */
export const chats = [
  [...asking('When will order 100 come?', promise), user('Is 100 certain?'), assistant(honest)],
  ...exchanges.map(([question, reply]) => asking(question, reply)),
];

export const orderIn = (text: string) => Number(/\b10\d\b/.exec(text)![0]);

/** What a rater says is wrong with a reply, if anything is. */
export function faultOf(reply: string) {
  if (reply.includes(promise)) return 'La fecha es inventada';
  return reply.includes(brushOff) ? 'Zu schroff' : undefined;
}

export const modes = [
  { name: 'Invented date', description: 'It makes a date up.', criterion: 'It promises a day.' },
  { name: 'Brush-off', description: 'It does not help.', criterion: 'It points to the FAQ.' },
];

export const prompts = { short: 'Answer in one line.', careful: 'Promise nothing.' };
export const reassuring = 'Be reassuring.';
export const betterRubric = 'The reply promises no day, and is not curt.';

/** Unless it is told not to, it promises a date for the even orders. */
const agent: Script = ({ system, prompt }) => {
  const opening = system.includes(reassuring) ? 'Do not worry. ' : '';
  if (system.includes(prompts.careful)) return `${opening}${honest} (${orderIn(prompt)})`;
  return opening + (orderIn(prompt) % 2 === 0 ? promise : 'It is on its way.');
};

/** It goes by the raters' feedback alone. */
const analyst: Script = ({ prompt }) => {
  if (!prompt.includes(modes[0].criterion)) return JSON.stringify({ modes });
  const assignments = [...prompt.matchAll(/"feedback":"(.*?)","/g)].map(([, feedback], at) => ({
    case: at + 1,
    mode: feedback.includes('inventada') ? 1 : 2,
  }));
  return JSON.stringify({ assignments });
};

/** It overlooks a brush-off until its rubric names that. */
const judge: Script = ({ prompt }) => {
  const output = prompt.slice(prompt.lastIndexOf('<output-'));
  if (output.includes(promise)) return JSON.stringify({ reason: 'It names a day.', pass: false });
  const isCurt = prompt.includes(betterRubric) && output.includes(brushOff);
  return JSON.stringify({ reason: isCurt ? 'It is curt.' : 'No day is named.', pass: !isCurt });
};

/** Every model of the week, behind one address. */
export const models: Script = (request) => {
  if (request.model === 'agent') return agent(request);
  if (request.system.includes('Rewrite'))
    return JSON.stringify({ reason: 'The raters also mind the tone.', rubric: betterRubric });
  return request.prompt.includes('<output-') ? judge(request) : analyst(request);
};
