// Usage: serve.ts FOLDER PORT. scripts/web runs this.
import { serve } from './server';

const [folder = '', port = ''] = process.argv.slice(2);
try {
    await serve(folder, Number(port));
    console.log(`The site is at http://localhost:${port}/ until you press Ctrl-C.`);
} catch (trouble) {
    console.error(`Cannot serve on port ${port}: ${(trouble as Error).message}`);
    process.exitCode = 1;
}
