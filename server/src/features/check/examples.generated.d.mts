/** Written by the build from test/fixtures. For each rule, a text that it reports and the same text fixed. */
export const EXAMPLES: Readonly<Record<string, { readonly bad: string; readonly good: string }>>;
