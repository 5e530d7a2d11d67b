import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { storeSuite } from './testing/store-suite';

const folder = mkdtempSync(join(tmpdir(), 'goldsheet-store-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));
const newFile = () => join(mkdtempSync(join(folder, 'équipe ')), 'team.db');

storeSuite(async () => ({ file: newFile() }));
