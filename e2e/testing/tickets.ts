// Model-written: ten requests, each in five wordings.
const requests = [
  ['facturación', 'Me cobraron 1.234,50 € dos veces'],
  ['facturación', 'La factura dice "pagado", pero no lo está'],
  ['facturación', '¿Por qué subió la cuota un 10 %?'],
  ['facturación', 'Necesito el recibo a nombre de Muñoz, S. L.'],
  ['envío', 'El paquete llegó roto.\nAdjunto fotos 📦'],
  ['envío', '¿Dónde está mi pedido n.º 00731?'],
  ['envío', 'Quiero cambiar la dirección; me mudé a Logroño'],
  ['cuenta', 'Olvidé mi contraseña'],
  ['cuenta', 'No me llega el código al +34 600 000 000'],
  ['cuenta', '¡Borren mis datos!'],
];
const openings = ['Hola.', 'Buenos días.', 'Es urgente.', 'Escribo otra vez.', 'Una consulta.'];

/** Fifty tickets. None about `cuenta` has a high priority, and every eighth is misclassified. */
export const tickets = requests.flatMap(([topic, request], group) =>
  openings.map((opening, wording) => ({
    text: `${opening} ${request}`,
    topic,
    priority: topic !== 'cuenta' && wording >= 2 ? 'alta' : 'baja',
    answer: (group * openings.length + wording) % 8 === 1 ? 'otro' : topic,
  })),
);

/** The plain text and the HTML that a spreadsheet puts on the clipboard. */
export function copiedCells(rows: string[][]): [string, string] {
  const quoted = (text: string) => (text.includes('\n') ? `"${text.replaceAll('"', '""')}"` : text);
  const tagged = (text: string) => `<td>${text.replaceAll('\n', '<br>')}</td>`;
  return [
    rows.map((row) => `${row.map(quoted).join('\t')}\r\n`).join(''),
    `<table>${rows.map((row) => `<tr>${row.map(tagged).join('')}</tr>`).join('')}</table>`,
  ];
}
