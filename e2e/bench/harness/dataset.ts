import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';

const words = {
  en: 'order refund invoice delivery account password charge parcel address payment card late missing broken please cannot change cancel return label warranty receipt support yesterday twice the my was not and for with after before week store credit balance email update',
  es: 'pedido reembolso factura envío cuenta contraseña cargo paquete dirección pago tarjeta todavía mañana devolución garantía número por qué está sin',
  de: 'Bestellung Rückerstattung Rechnung Lieferung Konto Gebühr Paket Straße Zahlung Karte verspätet beschädigt bitte ändern größer nicht für und über Woche',
  ru: 'заказ возврат счёт доставка пароль посылка адрес оплата карта вчера дважды мой не и для после неделя магазин почта баланс',
  ja: '注文 返金 請求書 配送 アカウント パスワード 荷物 住所 支払い カード 遅れ 変更 キャンセル 保証 領収書 昨日 お願いします が を です',
  ar: 'طلب استرداد فاتورة توصيل حساب طرد عنوان دفع بطاقة متأخر تغيير إلغاء ضمان أمس مرتين في من بعد قبل أسبوع',
};
const vocabularies = Object.entries(words).map(([code, text]) => [code, text.split(' ')] as const);
const categories = ['billing', 'shipping', 'account', 'returns', 'warranty', 'other'];

/** Xorshift: every run gets the same cases. */
function seeded(state: number): (below: number) => number {
  return (below) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % below;
  };
}

/** Support tickets of random words, a quarter of them not in English. */
export function generateCases(count: number): Record<string, string>[] {
  const random = seeded(20_240_229);
  return Array.from({ length: count }, (_, index) => {
    const [language, vocabulary] = vocabularies[random(4) > 0 ? 0 : 1 + random(5)];
    const some = (length: number) =>
      Array.from({ length }, () => vocabulary[random(vocabulary.length)]);
    const sentence = (length: number) => some(length).join(' ');
    const wanted = some(6 + random(5));
    const reference = random(3) > 0 ? ` ORD-${100_000 + random(900_000)}` : '';
    const given = random(2) ? wanted : wanted.map((word) => (random(3) ? word : sentence(1)));
    return {
      ticket: `T-${index + 1}`,
      question: `${sentence(4 + random(5))}, ${sentence(4 + random(5))}?`,
      context: `${sentence(6 + random(6))}.${random(10) ? ' ' : '\n'}"${sentence(6 + random(7))}"`,
      expected: wanted.join(' ') + reference,
      answer: given.join(' ') + reference,
      keyword: wanted[random(wanted.length)],
      category: categories[random(categories.length)],
      language,
    };
  });
}

export interface DatasetFile {
  readonly path: string;
  readonly bytes: number;
  readonly cases: readonly Record<string, string>[];
}

export function writeDataset(folder: string, cases: Record<string, string>[]): DatasetFile {
  const path = join(folder, `cases-${cases.length}.csv`);
  writeFileSync(path, Papa.unparse(cases));
  return { path, bytes: statSync(path).size, cases };
}
