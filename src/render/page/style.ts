/** The page's whole style sheet. It names no file and no font to fetch. */
export const STYLE = `
:root { color-scheme: light dark; --text: #1f2328; --dim: #555d66; --back: #fff; --panel: #f5f7f9; --line: #cfd6dd; --link: #0757ba; --alert: #b3202c }
@media (prefers-color-scheme: dark) {
  :root { --text: #e8edf2; --dim: #a5aeb8; --back: #0f1318; --panel: #191f27; --line: #3b444e; --link: #79b4ff; --alert: #ff8c85 }
}
* { box-sizing: border-box }
body { margin: 0; color: var(--text); background: var(--back); font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
main { max-width: 60rem; margin: auto; padding: 1rem }
h1 { font-size: clamp(1.2rem, 5vw, 1.5rem); line-height: 1.25 }
h2 { font-size: 1.25rem; margin-top: 2rem; border-bottom: 1px solid var(--line) }
h3 { font-size: 1.05rem; margin: 1.75rem 0 .5rem }
a { color: var(--link); text-underline-offset: .15em }
p { margin: .5rem 0 }
ul { margin: .25rem 0; padding-left: 1.25rem }
li p { margin: .25rem 0 }
main > ul, details > ul { padding: 0; list-style: none }
main > ul > li, details > ul > li { padding: .5rem 0; border-top: 1px solid var(--line) }
blockquote { margin: .25rem 0; padding-left: .75rem; border-left: 3px solid var(--line) }
blockquote:has(.alert) { border-color: var(--alert) }
code { font: .875em ui-monospace, monospace }
pre { margin: .5rem 0; padding: .75rem; border-radius: 6px; background: var(--panel); white-space: pre-wrap; user-select: all }
table { border-collapse: collapse; font-size: .875rem }
th, td { padding: .25rem .4rem; border: 1px solid var(--line); text-align: left }
details { margin: 1rem 0 }
summary { padding: .25rem 0; font-weight: 600; cursor: pointer }
figure { margin: .5rem 0 }
img { display: block; max-width: 100%; border: 1px solid var(--line); border-radius: 6px }
figcaption, .small { color: var(--dim); font-size: .8125rem }
.small { margin-top: 2rem }
.alert { display: block; color: var(--alert) }
.sides, .gallery { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr)); gap: .5rem; padding: 0; list-style: none }
.sides > li { padding: .5rem .75rem; border: 0; border-radius: 6px; background: var(--panel) }
`;
