// That nothing is lost: storage, other tabs, links, the disk, the network and new versions.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { after } from 'node:test';
import { deflateRawSync } from 'node:zlib';

import { serve } from '../../src/web/tools/server';
import { addressOf, stop } from './browser';
import { SITE, visiting } from './site';
import { LOG } from './visit';

const folder = mkdtempSync(`${tmpdir()}/tilelisp-site-`);
after(() => rmSync(folder, { recursive: true }));

/** Version 1 of the format, made here by Node's own compressor. It must open in every release. */
function link(name: string, text: string): string {
    return `${SITE}#v1=${deflateRawSync(JSON.stringify({ name, text })).toString('base64url')}`;
}

visiting('files outlast a reload, and another tab sees each change', async (open) => {
    const first = await open();
    await first.store('old.lisp', '; as version 1 stores it');
    await first.write('; one');
    await first.reload();
    assert.equal(await first.editorText(), '; one');
    const second = await open();
    await second.write('; two');
    await first.page.bringToFront();
    await first.shows('.cm-line', /^; two$/);
    await first.page.select('#file-list', 'old.lisp');
    await first.shows('.cm-line', /^; as version 1 stores it$/);

    await first.store('old.lisp', '; from a tab that was not heard');
    await first.write('; mine');
    await first.shows('#notices', /changed in two places/);
    assert.equal(await first.stored('old.lisp'), '; mine');
    assert.equal(await first.stored('old-other-tab.lisp'), '; from a tab that was not heard');
});

visiting('files are made, renamed, deleted, opened, and written by programs', async (open) => {
    const visit = await open();
    await visit.press('New');
    await visit.page.keyboard.type('<i>a "b".lisp\n');
    await visit.shows('#file-list :checked', /^<i>a "b".lisp$/);
    await visit.write('(print :hello)');
    await visit.press('Run');
    await visit.prints(/^:HELLO/m);
    await visit.press('Rename');
    await visit.page.keyboard.type('b.lisp\n');
    await visit.shows('#file-list option', /^b.lisp\nwelcome.lisp$/);
    assert.equal(await visit.stored('b.lisp'), '(print :hello)');
    await visit.press('Delete');
    await visit.press('Delete');
    await visit.shows('#file-list option', /^welcome.lisp$/);
    await visit.enter('(list (probe-file "b.lisp"))', /^\(NIL\)$/m);

    writeFileSync(`${folder}/welcome.lisp`, '\ufeff; é\r\n1\r\n');
    writeFileSync(`${folder}/wide.lisp`, Buffer.from('\ufeff(list 1)', 'utf16le'));
    const chooser = await visit.page.$('input#file-chooser');
    await chooser?.uploadFile(`${folder}/welcome.lisp`, `${folder}/wide.lisp`);
    await visit.shows('[role="alert"]', /wide.lisp is not UTF-8/);
    assert.equal(await visit.stored('welcome-2.lisp'), '; é\n1\n');
    assert.match((await visit.stored('welcome.lisp')) ?? '', /Welcome/);

    await visit.enter('(with-open-file (s "n.txt" :direction :output) (princ 77 s))', /^77$/m);
    assert.equal(await visit.stored('n.txt'), '77');
});

visiting('a file and a folder of one name do not stop the interpreter', async (open) => {
    const visit = await open();
    await visit.store('a', '(print :file)');
    await visit.store('a/b.lisp', '(print :within)');
    await visit.reload();
    await visit.enter('(+ 20 22)', /^42$/m);
    assert.equal(await visit.stored('a'), '(print :file)');
    assert.equal(await visit.stored('a/b.lisp'), '(print :within)');

    await visit.press('New');
    await visit.page.keyboard.type('welcome.lisp/c.lisp\n');
    await visit.until(
        () => visit.page.$eval('dialog[open] input', (box) => box.validationMessage),
        /welcome.lisp is a file/,
    );
});

visiting('the page says when storage is full, and catches up afterwards', async (open) => {
    const visit = await open();
    await visit.page.evaluate(() => {
        for (let size = 1 << 22, count = 0; size > 0; count++) {
            try {
                localStorage.setItem(`filler ${count}`, 'x'.repeat(size));
            } catch {
                size >>= 1;
            }
        }
    });
    const long = ';'.repeat(5000);
    await visit.write(long);
    await visit.shows('[role="alert"]', /storage is full/);
    await visit.page.evaluate(() => {
        for (const key of Object.keys(localStorage)) {
            if (key.startsWith('filler')) localStorage.removeItem(key);
        }
    });
    await visit.page.keyboard.type('!');
    await visit.shows('[role="alert"]', /^$/);
    assert.equal(await visit.stored('welcome.lisp'), `${long}!`);
});

visiting('the page works, and says so, when storage is refused', async (open) => {
    const visit = await open(SITE, () => {
        Object.defineProperty(window, 'localStorage', {
            get() {
                throw new DOMException('denied', 'SecurityError');
            },
        });
    });
    await visit.shows('[role="alert"]', /does not let the page store/);
    await visit.write('(print :works)');
    await visit.press('Run');
    await visit.prints(/^:WORKS/m);
});

visiting('a link neither runs its program nor replaces a file', async (open) => {
    const text = `(defmacro m () (delete-file "welcome.lisp") (print :ran)) (m) (print :ran)`;
    const visit = await open(link('welcome.lisp', text));
    await visit.shows('#notices', /welcome-2.lisp. It has not been run/);
    assert.equal(await visit.editorText(), text);
    await visit.shows('#findings', /^\d warning/);
    assert.match((await visit.stored('welcome.lisp')) ?? '', /Welcome/);
    assert.doesNotMatch(await visit.text(LOG), /RAN/);

    await visit.write('; é😀');
    await visit.press('Share');
    const box = await visit.page.waitForSelector('dialog input');
    const shared = await box?.evaluate(({ value }) => value);
    await visit.press('Cancel');
    await visit.write('; changed');
    await visit.page.goto(shared ?? '');
    await visit.shows('.cm-line', /^; é😀$/);
    assert.equal(await visit.stored('welcome-2.lisp'), '; changed');

    for (const [address, notice] of [
        [link('a.lisp', 'cut short').slice(0, -6), /damaged/],
        [`${SITE}#v2=AAAA`, /newer version/],
        [link('a.lisp', ' '.repeat(2 << 20)), /too large/],
    ] as const) {
        await visit.page.goto(address);
        await visit.shows('[role="alert"]', notice);
    }
    await visit.page.goto(`${SITE}#start=maze`);
    await visit.shows('#file-list :checked', /^maze.lisp$/);
    await visit.press('Test');
    await visit.prints(/^[1-9]\d* passed, 0 failed$/m);
});

visiting('a new version takes over with the files intact, and works offline', async (open) => {
    const copy = `${folder}/copy`;
    const edit = (name: string, from: RegExp, to: string) => {
        writeFileSync(`${copy}/${name}`, readFileSync(`${copy}/${name}`, 'utf8').replace(from, to));
    };
    cpSync('build/site', copy, { recursive: true });
    const server = await serve(copy, 0);
    try {
        const visit = await open(addressOf(server));
        await visit.write('(print :kept)');
        await visit.page.evaluate(async () => (await navigator.serviceWorker.ready).scope);
        edit('index.html', /<title>.*</, '<title>newer<');
        edit('offline.js', /^/, '// newer\n');
        await visit.page.evaluate(async () => {
            await (await navigator.serviceWorker.ready).update();
        });
        await visit.until(async () => (await visit.reload(), visit.page.title()), /^newer$/);
        stop(server);
        await visit.reload();
        await visit.press('Run');
        await visit.prints(/^:KEPT/m);
    } finally {
        stop(server);
    }
});
