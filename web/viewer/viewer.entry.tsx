import { render } from 'preact';
import { App } from './app';
import { embeddedSource } from './data';
import './theme.css';
import './shell.css';
import './parts.css';
import './panels/panels.css';
import './panels/analysis.css';

render(<App source={embeddedSource()} />, document.body.appendChild(document.createElement('div')));
