// Stands in for your application: call that here instead. It runs once for each case.
import { readFileSync } from 'node:fs';

const { ticket } = JSON.parse(readFileSync(0, 'utf8'));

if (/charged|factura/i.test(ticket)) console.log('billing');
else if (/parcel/i.test(ticket)) console.log('shipping');
else console.log('other');
