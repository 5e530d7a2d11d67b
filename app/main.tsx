import '@fontsource-variable/inter';
import './styles/tokens.css';
import './styles/base.css';
import './kit/kit.css';
import { createRoot } from 'react-dom/client';
import { App } from './App';

createRoot(document.getElementById('root') as HTMLElement).render(<App />);
