import './before-libraries';
import '@fontsource-variable/inter';
import './styles/tokens.css';
import './styles/base.css';
import './kit/kit.css';
import { keepForOffline } from '#workbench/session/offline';
import { isIdle } from '#workbench/session/session';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import { dropStraySecondClicks } from './kit/double-click';
import { leaveKeysToInputMethods } from './kit/keys';
import { watchForWords } from './kit/stray-typing';

leaveKeysToInputMethods();
import { pasteCellsAsText } from './sheet/grid/input/clipboard-events';

dropStraySecondClicks();
addEventListener('paste', pasteCellsAsText);
watchForWords();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);

// After a pause, so that fetching every file does not compete with opening a dataset. Where the
// browser refuses, the app still works; it only needs its server.
const offlineAfterMs = 2000;
if (import.meta.env.PROD)
  setTimeout(() => void keepForOffline(isIdle).catch(() => undefined), offlineAfterMs);
