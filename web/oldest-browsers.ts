/** Browsers of 2022. Every browser on an iPhone is that iOS's Safari. */
export const OLDEST_BROWSERS = { safari: 15.4, chrome: 104, firefox: 104 } as const;
