import { notify } from '#workbench/session/notices';
import type { KeyboardEvent as ReactKeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { isTextField } from './focus';
import { hasModifier, letterOf } from './keys';
import {
  afterSpace,
  continuesNumber,
  continuesWord,
  isTypedTogether,
  isWord,
  typingAtEnd,
  type Stroke,
} from './words';

type Field = HTMLInputElement | HTMLTextAreaElement;

/** Somewhere on the page where single keys are commands. */
export interface KeyPlace {
  /** By `letterOf`. The signal aborts if the key is taken back, for work that finishes later. */
  readonly commands: Readonly<Record<string, ((takenBack: AbortSignal) => void) | undefined>>;
  /** The command that moves the focus into a field, after which nothing can be taken back. */
  readonly fieldKey?: string;
  /** Notes how things stand before a key. The function returned puts them back. */
  readonly checkpoint: () => () => void;
  /** Where a word that was begun here belongs. It is asked for once things are put back. */
  readonly field?: () => Field | null | undefined;
  /** Said when keys do nothing. */
  readonly advice: string;
}

interface Key extends Stroke {
  readonly place: KeyPlace;
  readonly focused: Element | null;
  readonly putBack: () => void;
  /** Present if the key acted, and aborted once that is taken back. */
  effect?: AbortController;
}

const keysKept = 200;
/** The characters since the last click or other key, such as an arrow, which ends any word. */
let keys: Key[] = [];
let lastHandled: KeyboardEvent | undefined;

function textOf(event: KeyboardEvent): string | undefined {
  const { key, altKey, ctrlKey } = event;
  if (key === 'Dead' || key === 'Process') return '';
  const isNamed = /^[A-Z][A-Za-z\d]+$/.test(key);
  const isBrowsers = altKey && !ctrlKey && /^[a-z\d]$/i.test(key);
  return isNamed || isBrowsers || hasModifier(event) ? undefined : key;
}

/**
 * Runs the one-key command, if any, that `event` names in `place`, and returns whether the key is
 * used up. Commands act at once. If the next keys show that they began a word, as the "a" of
 * "answer" does, they are taken back and the word is typed where it belongs, even if a command
 * has moved the focus meanwhile.
 */
export function takeKey(event: KeyboardEvent | ReactKeyboardEvent, place: KeyPlace): boolean {
  lastHandled = 'nativeEvent' in event ? event.nativeEvent : event;
  const isTaken = take(lastHandled, place);
  if (isTaken) event.preventDefault();
  return isTaken;
}

function take(event: KeyboardEvent, place: KeyPlace): boolean {
  const text = textOf(event);
  if (text === undefined) return false;
  const letter = letterOf(event);
  const command = event.altKey ? undefined : place.commands[letter];
  const isSign = /^[\s\p{P}]$/u.test(text);
  // A key held too long must not act on cases that nobody has read.
  if (event.repeat) return command !== undefined;
  // A space begins no word.
  if (text === ' ' && !command && !isTypedTogether(keys.at(-1)?.at ?? -Infinity, event.timeStamp))
    return false;

  const kind = command ? 'command' : isSign ? 'sign' : 'stray';
  const stroke: Stroke = { text, letter, at: event.timeStamp, kind };
  const key: Key = {
    ...stroke,
    ...(letter === place.fieldKey && continuesWord(keys, stroke) && { kind: 'stray' }),
    ...(continuesNumber(keys, stroke) && { kind: 'stray' }),
    place,
    focused: document.activeElement,
    putBack: place.checkpoint(),
  };
  keys = [...keys.slice(-keysKept), key];
  const typing = typingAtEnd(keys);
  if (typing.length > 0) {
    // A slip after Space leaves the inspector open, where the next key can replace no text.
    redirect(isWord(typing) ? typing : afterSpace(typing));
    return true;
  }
  key.effect = new AbortController();
  command?.(key.effect.signal);
  if (letter === place.fieldKey) keys = [];
  return command !== undefined;
}

function redirect(typing: readonly Key[]): void {
  const [{ place, putBack, focused }] = typing as [Key];
  const standing = typing.filter(({ effect }) => effect?.signal.aborted === false);
  for (const { effect } of standing) effect?.abort();
  if (standing.length > 0) {
    flushSync(putBack);
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }
  const commands = typing.filter(({ kind, effect }) => kind === 'command' && effect);
  const letters = commands.map(({ text }) => text.trim()).join('');
  const field = isWord(typing) ? place.field?.() : undefined;
  if (field) {
    keys = [];
    notify(letters ? { text: `Took back “${letters}”, which began a word.` } : undefined);
    typeInto(field, typing.map(({ text }) => text).join(''));
  } else if (typing.length === 1 || standing.length > 0) {
    notify({ text: letters ? `Took back “${letters}”. ${place.advice}` : place.advice });
  }
}

function typeInto(field: Field, text: string): void {
  const { value } = field;
  const typing = { bubbles: true, inputType: 'insertText' };
  field.focus();
  field.dispatchEvent(new InputEvent('beforeinput', typing));
  field.setRangeText(/\S$/.test(value) ? ` ${text}` : text, value.length, value.length, 'end');
  field.dispatchEvent(new InputEvent('input', typing));
}

const end = (): void => void (keys = []);

/** Takes a key that goes on with a word whose first keys were commands somewhere else. */
export function followWord(event: KeyboardEvent): void {
  const last = keys.at(-1);
  if (!last || event === lastHandled) return;
  const isFollowed = isTypedTogether(last.at, event.timeStamp);
  if (isFollowed && !event.defaultPrevented) takeKey(event, { ...last.place, commands: {} });
  else if (textOf(event) !== undefined) end();
}

/** Follows a word wherever its first keys have sent the focus, and notices where it ends. */
export function watchForWords(): void {
  addEventListener('pointerdown', end, { capture: true });
  addEventListener(
    'keydown',
    (event) => {
      const { key, target, timeStamp } = event;
      const last = keys.at(-1);
      if (!last || ['Shift', 'CapsLock', 'AltGraph', 'Alt', 'Control'].includes(key)) return;
      if (isTextField(target) && !(target as Element).matches('[data-idle]')) return end();
      if (textOf(event) !== undefined) return;
      // Correcting a word that went nowhere must not clear the cell under it.
      const isCorrection =
        key === 'Backspace' && isTypedTogether(last.at, timeStamp) && typingAtEnd(keys).length > 0;
      if (!isCorrection) return end();
      keys.push({ ...last, text: '', at: timeStamp });
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
  document.addEventListener('keydown', followWord);
}
