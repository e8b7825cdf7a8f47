import { render } from 'preact';
import './theme.css';
import './shell.css';
import './parts.css';
import './panels/panels.css';
import './panels/analysis.css';
// After the shared styles, so that a panel's own come last.
import { App } from './app';
import { PageApp } from './panels/page';
import { embeddedReport, embeddedSource, servedSource } from './sources';

const report = embeddedReport();
const app =
  report && !('info' in report) ? (
    <PageApp report={report} />
  ) : (
    <App source={report ? embeddedSource(report) : servedSource()} />
  );
render(app, document.body.appendChild(document.createElement('div')));
