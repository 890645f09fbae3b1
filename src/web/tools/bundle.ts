// Bundling the page's TypeScript, with the modules of generated.d.ts and emscripten.d.ts.
import { resolve } from 'node:path';

import { build, type BuildOptions, type Plugin } from 'esbuild';

function generated(modules: Record<string, string>): Plugin {
    return {
        name: 'generated',
        setup(builder) {
            builder.onResolve({ filter: /^[a-z-]+$/ }, ({ path }) => {
                return path in modules ? { path, namespace: 'generated' } : undefined;
            });
            builder.onLoad({ filter: /./, namespace: 'generated' }, ({ path }) => {
                return { contents: modules[path] };
            });
        },
    };
}

export async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
    const { outputFiles = [] } = await build({
        entryPoints: [entry],
        bundle: true,
        minify: true,
        write: false,
        charset: 'utf8',
        target: 'es2022',
        logLevel: 'warning',
        ...options,
    });
    return outputFiles[0]?.text ?? '';
}

/** Bundles a module that runs Lisp, with the JavaScript that Emscripten wrote in `wasmFolder`. */
export async function bundleWithLisp(
    entry: string,
    wasmFolder: string,
    modules: Record<string, string> = {},
): Promise<string> {
    const options: BuildOptions = {
        alias: { 'tilelisp-emscripten': resolve(wasmFolder, 'linked.js') },
        define: { 'import.meta.url': '""' },
    };
    const worker = await bundle('src/web/lisp/worker.ts', options);
    const all = { ...modules, 'worker-source': `export default ${JSON.stringify(worker)}` };
    return bundle(entry, { ...options, format: 'esm', plugins: [generated(all)] });
}
