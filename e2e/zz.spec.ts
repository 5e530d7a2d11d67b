import { test, shareText, newProfile, joinAs, expectSynced, syncStatus } from './testing/team-server';
import { capitals, typeInto } from './testing/storage';
import { cell } from './testing/sheet';
test('offline', async ({page, team, browser}) => {
  const link = await shareText(page, team, capitals);
  const g = await newProfile(browser);
  await joinAs(g, link, 'R1'); await expectSynced(g);
  await g.context().setOffline(true);
  await typeInto(g, 1, 'capital', 'off');
  await typeInto(page, 2, 'capital', 'on');
  for (let i=0;i<5;i++){ await g.waitForTimeout(1000); console.log(await syncStatus(g).innerText(), await cell(page,1,'capital').innerText(), await cell(g,2,'capital').innerText());}
  for (const w of g.workers()) console.log(w.url(), await w.evaluate(()=>navigator.onLine));
  await g.context().setOffline(false);
  for (let i=0;i<3;i++){ await g.waitForTimeout(1000); console.log(await syncStatus(g).innerText(), await cell(page,1,'capital').innerText());}
});
