// Never run. esbuild reads each template as a pattern, and so gathers every sheet into styles.css.

export const sheets = (name: string) => [import(`./styles/${name}.css`), import(`../crates/web/src/${name}.css`)];
