import { render } from 'preact';
import './theme.css';
import './shell.css';
import './parts.css';
import './panels/panels.css';
import './panels/analysis.css';
// After the shared styles, so that a panel's own come last.
import { App } from './app';
import { embeddedSource, servedSource } from './sources';

const source = document.getElementById('data') ? embeddedSource() : servedSource();
render(<App source={source} />, document.body.appendChild(document.createElement('div')));
