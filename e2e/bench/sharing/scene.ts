import { expect, type Page } from '@playwright/test';
import { newToken } from '../../../src/core/sharing/protocol/team-api';
import { apiAt, personNamed, secretOf } from '../../../src/team/testing/clients';
import { fillOutputs } from '../../testing/sheet';
import { openShareDialog, shareDialog, syncStatus, type TestTeam } from '../../testing/team-server';
import { generateCases, writeDataset } from '../harness/dataset';
import type { OpenProfile } from '../harness/fixtures';
import { timeToPaint } from '../harness/timing';
import { Goldsheet } from '../sheet/goldsheet';
import { showsFirstRows } from '../sheet/subject';

export const caseCount = Number(process.env.GOLDSHEET_BENCH_CASES ?? 100_000);

export interface Shared {
  /** The owner's. */
  readonly sheet: Goldsheet;
  /** To edit. */
  readonly link: string;
}

export async function untilSynced(page: Page): Promise<void> {
  await expect(syncStatus(page)).toHaveText('Synced', { timeout: 180_000 });
}

/** A team server and its owner, who has one shared dataset open at a time. */
export class Scene {
  private open: Shared | undefined;
  private filled: Shared | undefined;
  private members = 0;

  constructor(
    readonly team: TestTeam,
    readonly page: Page,
    private readonly folder: string,
    private readonly openProfile: OpenProfile,
  ) {}

  async shared(count = caseCount): Promise<Shared> {
    if (this.open?.sheet.cases.length === count) return this.open;
    const { page } = this;
    const sheet = new Goldsheet(page, writeDataset(this.folder, generateCases(count)), 'Shared');
    await sheet.import();
    await openShareDialog(page);
    await shareDialog(page).getByRole('button', { name: 'Create invite link' }).click();
    const field = shareDialog(page).getByRole('textbox', { name: 'Invite link' });
    await expect(field).toHaveValue(/#\/join\//, { timeout: 180_000 });
    this.open = { sheet, link: await field.inputValue() };
    await page.keyboard.press('Escape');
    await untilSynced(page);
    return this.open;
  }

  /** Only a case with an output can be rated. */
  async withOutputs(): Promise<Shared> {
    const shared = await this.shared();
    if (this.filled !== shared) await fillOutputs(this.page, 'answer');
    await untilSynced(this.page);
    return (this.filled = shared);
  }

  async newPage(): Promise<Page> {
    return (await this.openProfile()).newPage();
  }

  /** In a new profile. The time is from the click on Join to the first rows. */
  async join({ sheet, link }: Shared): Promise<{ page: Page; time: number }> {
    const page = await this.newPage();
    await page.goto(link);
    await page.getByRole('textbox', { name: 'Your name' }).fill(`Rater ${++this.members}`);
    const click = () => page.getByRole('button', { name: 'Join', exact: true }).click();
    return { page, time: await timeToPaint(page, 'click', click, showsFirstRows(sheet)) };
  }

  /** A member with no page. */
  async joinInNode({ link }: Shared) {
    const [server, token] = [this.team.address, newToken()];
    const person = personNamed(`Rater ${++this.members}`);
    const { membership } = await apiAt(server, token).join(secretOf(link), person);
    return { server, token, membership: membership! };
  }
}
