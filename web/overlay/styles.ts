// An important rule on :host outranks even the page's important ones, and `all` stops inheritance.
export const styles = `
:host { all: initial !important; position: fixed !important; top: 8px !important; right: 8px !important;
  z-index: 2147483647 !important; direction: ltr !important; }
:host::before, :host::after { display: none !important; }
* { box-sizing: border-box; }
main { display: flex; flex-direction: column; gap: 4px; width: 380px; max-width: calc(100vw - 16px);
  max-height: calc(100vh - 16px); padding: 8px; border-radius: 6px; background: #16181d; color: #e4e7ec;
  font: 12px/1.4 system-ui, sans-serif; font-variant-numeric: tabular-nums; color-scheme: dark; contain: content; }
main.wide { width: 520px; }
.line { display: flex; justify-content: space-between; gap: 8px; white-space: nowrap; }
.line b { overflow: hidden; text-overflow: ellipsis; }
.dim, dt, th { color: #9aa3b2; }
.cpu { color: #6cb6ff; }
.gpu { color: #f5a65b; }
.problem { color: #ff9088; }
.graph { position: relative; flex: none; height: 44px; background: #20242c; }
.graph svg { display: block; width: 100%; height: 100%; }
.graph path { fill: none; stroke: currentColor; stroke-width: 1.25; vector-effect: non-scaling-stroke; }
.graph span { position: absolute; top: 0; left: 3px; font-size: 10px; }
nav, .actions { display: flex; flex-wrap: wrap; gap: 3px; align-items: center; }
.actions { margin: 4px 0; }
nav button { flex: auto; padding: 2px; font-size: 11px; }
button, input, select, label.button { padding: 2px 7px; border: 0; border-radius: 3px; background: #2b303b;
  color: inherit; font: inherit; }
button, label.button { cursor: pointer; }
button:hover, label.button:hover { background: #3a4150; }
button[aria-pressed='true'] { background: #2f6fb5; color: white; }
input { width: 100%; margin-bottom: 4px; }
section { min-height: 0; padding-top: 4px; overflow: auto; overscroll-behavior: contain; }
h2 { margin: 8px 0 3px; font-size: 12px; }
p { margin: 4px 0; }
table { width: 100%; border-collapse: collapse; }
th { font-weight: normal; }
th, td { padding: 1px 0 1px 8px; text-align: right; vertical-align: top; }
:is(th, td):first-child { padding-left: 0; text-align: left; overflow-wrap: anywhere; }
.left :is(th, td) { text-align: left; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 10px; margin: 2px 0; }
dd { margin: 0; overflow-wrap: anywhere; white-space: pre-line; }
.passes td + td { width: 76px; white-space: nowrap; }
.passes td:last-child { width: 44px; }
.bar { width: 110px; height: 8px; margin: 4px 0 0 auto; background: #2b303b; }
.bar div { height: 100%; background: #f5a65b; }
.fold { border-top: 1px solid #2b303b; }
.summary { display: flex; gap: 6px; width: 100%; padding: 3px 0; background: none; text-align: left; }
.summary::before { content: '▸'; }
.summary[aria-expanded='true']::before { content: '▾'; }
.summary span:first-child { flex: 1; overflow-wrap: anywhere; }
.body { padding: 0 0 6px 12px; }
pre { max-height: 260px; margin: 4px 0; padding: 4px; overflow: auto; background: #20242c;
  font: 11px/1.35 ui-monospace, monospace; tab-size: 2; }
`;
