// The words before a number that say what it is.
import type { Context } from './finding';

interface Cue {
  readonly kind: 'phone' | 'card' | 'account';
  /** The word is also used of other numbers, as “account” is of a balance. */
  readonly isWeak?: boolean;
}

const r = String.raw;

/** Words of languages that have spaces, and then of those that do not. */
function anyOf(spaced: string, unspaced: string): string {
  const letter = r`[a-z\u00c0-\u024f\u0400-\u04ff]`;
  const words = spaced.trim().split(/\s+/).join('|').replaceAll('~', ' ');
  return `(?:(?<!${letter})(?:${words})(?!${letter})|${unspaced.replaceAll(' ', '|')})`;
}

const number = r`(?:numbers?|num|nr|no|n[º°]|n[uú]m[eé]ro|nummer|номер|#)\.?`;
const numberOf = r`(?:n[uú]m[eé]ro|num|no|n[º°.]{1,2})\.?~?(?:d[aeio]l?~)?(?:(?:mi|la|mon|minha)~)?`;

const phone = anyOf(
  r`(?:tele|cell|mobile)?phones? tel tlf tfno mob mobile cell fax whatsapp sms hotline landline
    msisdn callback (?<!(?:tool|function|api)~)call(?=~$)
    (?:call|text|ring|reach|contact)~(?:me|us|him|her|them|back|number) my~number
    t[eé]l[eé]fono?s? t[eé]l[eé]phone tél telefone telefoon(?:nummer)? telem[oó]vel m[oó]vil celular
    cellulare portable handy(?:nummer)? (?:telefon|ruf|mobil|fax)(?:nummer|nr) mobil
    ll[aá]m[ae]n?me llamar(?:me)? appelez-moi joindre chiamami ligue mi~n[uú]mero mon~numéro
    meine~nummer meu~n[uú]mero тел телефон[аеу]? моб(?:ильный)? (?:по)?звоните`,
  '電話 电话 手机 手機 携帯 連絡先 전화 휴대폰 핸드폰 연락처 هاتف جوال موبايل تلفن טלפון फ़ोन फोन मोबाइल โทร',
);
const card = anyOf(
  r`(?:card|cc)~?${number} (?:credit|debit)~?card ${numberOf}(?:tarjeta|carte|cart[aã]o|carta)
    (?:kredit)?kartennummer номер~карты`,
  'カード番号 卡号 卡號 카드.?번호 رقم.البطاقة',
);
const account = anyOf(
  r`(?:account|acct?|a/c|routing)\.?~?(?:${number}|id) iban bban clabe cbu sort~code
    ${numberOf}(?:cuenta|compte|conta|conto) konto-?(?:nummer|nr) kto (?:bank)?rekeningnummer
    (?:numer|nr)~(?:konta|rachunku) hesap~(?:no|numaras[ıi]m?) (?:nomor|no\.?)~rekening
    số~tài~khoản номер~сч[её]та р/с`,
  '口座番号 账号 帐号 帳號 账户号 계좌.?번호 رقم.(?:ال)?حساب شماره.حساب מספר.(?:ה)?חשבון खाता.(?:संख्या|नंबर) เลข(?:ที่)?บัญชี',
);
const someAccount = anyOf(
  r`accounts? acct a/c routing cuenta(?:~bancaria|~corriente)? compte(?:~bancaire)? (?:bank)?konto
    conta(?:~corrente)? conto(?:~corrente)? rekening сч[её]т`,
  '口座 普通 账户 帳戶 계좌 حسابي?',
);
const reference = anyOf(
  r`orders? invoice tracking ticket booking reservation confirmation ref reference flight serial
    sku isbn ean upc imei version build transaction case item product shipment parcel trace span
    timestamp time date created updated verified price total amount balance cost
    pedido factura reserva vuelo commande facture vol ordine fatura bestellung rechnung
    (?:bestell|auftrags|rechnungs|sendungs|flug|artikel)(?:nummer|nr) заказа?`,
  '注文 予約 伝票 追跡 订单 訂單 单号 주문 예약 (?:ال)?طلب',
);

/** All that may stand between a word and the number that it names. */
const filler = r`(?:[\s:=#"'*.(\[-]|${number}|id|code|is|was|es|est|ist|lautet|é|è|番号|号码|号|번호|[はが是为는은]|هو){0,10}$`;
/** A few words of the same sentence, and no other number. */
const words = r`\.?(?:[^\d.!?;。\n]|\b(?:no|nr)\.){0,28}\s{0,2}$`;

const pattern = (source: string): RegExp => new RegExp(source, 'i');
const namesOther = pattern(reference + filler);
const namesId = pattern(r`(?:\bids?|#)[\s:="']{0,5}$`);
const namesSomeAccount = pattern(someAccount + filler);
const cues = (
  [
    ['card', card],
    ['account', account],
    ['phone', phone],
  ] as const
).map(([kind, source]) => ({
  kind,
  near: pattern(source + words),
  next: pattern(source + filler),
  within: pattern(source),
}));
const mentionsOther = pattern(reference);

/** `customerPhone` and `customer_phone_2` as “customer phone”. */
function asWords(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_ ]\d$/, '')
    .replaceAll('_', ' ');
}

/** Other says that it is a reference, a time or a price; an id, only that it may be one. */
export type Reading = Cue | 'other' | 'id' | undefined;

function namedBy(text: string): Reading {
  const cue = cues.find(({ next }) => next.test(text));
  if (cue) return cue;
  if (namesOther.test(text)) return 'other';
  if (namesSomeAccount.test(text)) return { kind: 'account', isWeak: true };
  return namesId.test(text) ? 'id' : undefined;
}

const labels = new Map<string, Reading>();

function labelled(label: string): Reading {
  if (labels.size > 1000) labels.clear();
  if (!labels.has(label)) labels.set(label, namedBy(asWords(label.slice(-60))));
  return labels.get(label);
}

/** The one thing that a question asks for. */
function askedFor(question: string): Cue | undefined {
  const found = cues.filter(({ within }) => within.test(question));
  return found.length === 1 && !mentionsOther.test(question) ? found[0] : undefined;
}

const reach = 56;

/** What the number that starts here is said to be. */
export function cueAt(text: string, start: number, { label, asked }: Context): Reading {
  const written = text.slice(Math.max(0, start - reach), start);
  if (/[^\s\d.,()/+-]/.test(written)) {
    const before = asWords(written);
    const said = namedBy(before) ?? cues.find(({ near }) => near.test(before));
    // In “the phone on my order is …”, the form of the number must decide.
    if (said === 'other' && cues.some(({ near }) => near.test(before))) return 'id';
    if (said) return said;
  }
  if (start > reach) return undefined;
  return labelled(label) ?? (asked && text.length < 2 * reach ? askedFor(asked) : undefined);
}
