/** The colours are those of the web app's theme. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --frame: light-dark(#f3f3f5, #0b0c0f);
  --page: light-dark(#fcfcfd, #111216);
  --raised: light-dark(#fff, #1c1d23);
  --line: light-dark(#e4e4e9, #2a2c34);
  --ink: light-dark(#1a1b22, #ededf1);
  --soft: light-dark(#4c4e5a, #b4b6c1);
  --faint: light-dark(#646673, #9396a3);
  --accent: light-dark(#5550d8, #a09dff);
  --green: light-dark(#14784a, #4cc98b);
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, monospace;
}
* { box-sizing: border-box; margin: 0; }
body { display: flex; background: var(--page); color: var(--soft); font: 14px/1.55 system-ui, sans-serif; }
a { color: var(--accent); text-underline-offset: 3px; }
code, pre, .type { font: 12.5px/1.7 var(--mono); }
code { color: var(--ink); }
small { color: var(--faint); font-size: 11.5px; font-weight: 400; }

nav { position: sticky; top: 0; flex: 0 0 232px; height: 100vh; overflow-y: auto; padding: 18px 12px 32px;
  background: var(--frame); border-right: 1px solid var(--line); }
nav a { display: block; padding: 3px 10px; border-radius: 6px; color: var(--soft); font-size: 13px; text-decoration: none; }
nav a:hover { background: var(--line); color: var(--ink); }
nav b { display: block; margin: 18px 10px 4px; color: var(--ink); font-size: 13px; font-weight: 600; }
nav .home { display: flex; gap: 9px; align-items: center; color: var(--ink); font-size: 15px; font-weight: 600; }

main { flex: 1; min-width: 0; max-width: 920px; margin: 0 auto; padding: 48px 40px 120px; }
main > p, pre { margin-top: 14px; }
h1, h2, h3 { color: var(--ink); font-weight: 600; }
h1 { font-size: 28px; letter-spacing: -0.02em; }
h2 { margin-top: 48px; font-size: 20px; letter-spacing: -0.01em; }
pre { padding: 12px 16px; border-radius: 8px; background: var(--frame); color: var(--ink); white-space: pre-wrap;
  border: 1px solid var(--line); overflow-wrap: anywhere; }

article { margin-top: 16px; padding: 16px 20px; border: 1px solid var(--line); border-radius: 10px;
  background: var(--raised); scroll-margin-top: 20px; }
article:target { border-color: var(--accent); }
header { display: flex; flex-wrap: wrap; gap: 4px 16px; align-items: baseline; justify-content: space-between; }
article > p { margin-top: 6px; }
h3 { font: 600 14px var(--mono); overflow-wrap: anywhere; }
h3 a { color: inherit; text-decoration: none; }
.method { padding: 3px 7px; border-radius: 5px; color: var(--accent); font-size: 11px; text-transform: uppercase;
  background: color-mix(in srgb, currentColor 9%, transparent); vertical-align: 1px; }
.method.get { color: var(--green); }
.roles { color: var(--faint); font-size: 12px; }

section { margin-top: 12px; padding-top: 10px; border-top: 1px solid var(--line); }
h4 { display: flex; gap: 10px; align-items: baseline; color: var(--ink); font-size: 12.5px; font-weight: 600; }
dl { display: grid; grid-template-columns: 180px minmax(0, 1fr); gap: 5px 12px; margin-top: 6px; font-size: 13px; }
dl dl { grid-template-columns: max-content minmax(0, 1fr); margin-bottom: 4px; padding-left: 12px;
  border-left: 2px solid var(--line); }
.type { margin-right: 4px; color: var(--faint); }

@media (max-width: 800px) {
  nav { display: none; }
  main { padding: 28px 16px; }
  dl, dl dl { display: block; }
  dd { margin-bottom: 6px; }
}`;
