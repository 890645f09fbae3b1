// The modules that tools/build.ts makes.

/** The text of lisp/worker.ts, bundled. */
declare module 'worker-source' {
    const source: string;
    export default source;
}

declare module 'site-content' {
    /** Something to start from. Its first file is the one to open. */
    export interface Start {
        id: string;
        group: string;
        title: string;
        files: { name: string; text: string }[];
    }

    /** A page of the manual. Its links have data-page and data-anchor, or data-start. */
    export interface Page {
        id: string;
        title: string;
        html: string;
    }

    export const starts: Start[];
    export const pages: Page[];
}
