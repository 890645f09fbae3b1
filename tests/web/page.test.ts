// The page as a student uses it: the REPL, the editor, the board, the tutorial and the homework.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import { visiting } from './site';
import { LOG, PROMPT, type Visit } from './visit';

/** Presses every "Run example" at once, since a picture would take the manual out of view. */
async function runExamples({ page }: Visit): Promise<void> {
    await page.$$eval('.example-buttons button:first-child', (buttons) => {
        for (const button of buttons) button.click();
    });
}

visiting('the prompt waits for whole forms, completes names and recalls entries', async (open) => {
    const visit = await open();
    const typed = () => visit.page.$eval(PROMPT, (box) => box.value);
    await visit.page.type(PROMPT, '(defun twice (x)\n(* 2 x))\n(twice 21)\n');
    await visit.prints(/^> \(defun twice \(x\)\n {4}\(\* 2 x\)\)\nTWICE\n> \(twice 21\)\n42$/m);
    await visit.page.keyboard.press('ArrowUp');
    assert.equal(await typed(), '(twice 21)');
    await visit.page.keyboard.press('ArrowDown');
    await visit.page.keyboard.type('(check-heur');
    await visit.page.keyboard.press('Tab');
    assert.equal(await typed(), '(check-heuristic');
    await visit.enter('(princ "<b>é😀</b>")', /^<b>é😀<\/b>$/m);
    assert.equal(await visit.page.$(`${LOG} b`), null);
    await visit.enter("(animate '(1 0 2 3))", /^_ 1\n2 3\nmove 1 of 1$/m);
    assert.doesNotMatch(await visit.text(LOG), /move 0 of 1/);
});

visiting('read, break and step work', async (open) => {
    const visit = await open();
    await visit.enter('(list (read) (read-line) (read-line))', /\(read-line\)\)/);
    await visit.shows('#status', /Waiting for input/);
    await visit.page.keyboard.type('(a\nb) first\nsecond (\n');
    await visit.prints(/^\(\(A B\) " ?first" "second \("\)$/m);
    await visit.enter('(defun f (x) (break) (* x 2)) (f 4)', /X = 4/);
    await visit.enter('(setq x 50)', /^break> \(setq x 50\)\n50$/m);
    await visit.enter(':continue', /^100$/m);
    await visit.enter('(f 7)', /X = 7/);
    await visit.shows('#prompt-text', /^break> $/);
    await visit.press('Stop');
    await visit.shows('#prompt-text', /^> $/);
    await visit.enter('(step (+ 1000 (* 2 3)))', /step/);
    await visit.shows('#prompt-text', /^step> $/);
    await visit.enter(':continue', /^1006$/m);
});

visiting('Stop ends any computation, and keeps the definitions where it can', async (open) => {
    const visit = await open();
    await visit.enter('(defvar *kept* 42)', /^\*KEPT\*$/m);
    const endless = [
        '(loop)',
        '(loop (make-list 100))',
        '(loop (print 1))',
        '(sleep 1000)',
        '(read)',
        "(length '#1=(a . #1#))",
        "(ida* '(15 14 8 12 10 11 9 13 2 6 5 1 3 7 4 0) :heuristic :misplaced)",
    ];
    for (const form of endless) {
        await visit.press('Clear');
        await visit.enter(`(progn (format t "begun~%") ${form})`, /^(begun|1 )$/m);
        await visit.press('Stop');
        await visit.ready();
        await visit.enter('*kept*', /^42$/m);
    }
    // GMP cannot be interrupted, and this one call of it takes minutes, since the numbers have
    // nothing in common. The pause lets the page hear that the form has begun.
    await visit.enter('(defvar *numbers* (list (expt 7 40000000) (expt 3 70000000)))', /^\*NUMB/m);
    await visit.enter("(progn (print 7) (sleep 0.1) (apply #'gcd *numbers*) 0)", /^7 $/m);
    await new Promise((resolve) => setTimeout(resolve, 1000));
    await visit.press('Stop');
    await visit.prints(/only by restarting Lisp/);
    await visit.enter("(boundp '*kept*)", /^NIL$/m);
    await visit.enter('(exit)', /Lisp has exited/);
    await visit.enter('(+ 100 23)', /^123$/m);
});

visiting('the editor indents, finds mistakes, and is where errors lead', async (open) => {
    const visit = await open();
    await visit.write('');
    await visit.page.keyboard.type('(defun cost (board)\n(if board\n(lenght board)\n0))');
    const indented = '(defun cost (board)\n  (if board\n      (lenght board)\n      0))';
    assert.equal(await visit.editorText(), indented);
    await visit.write(indented.replace(/^ +/gm, ''));
    await visit.press('Indent');
    assert.equal(await visit.editorText(), indented);

    await visit.press('Run');
    await visit.enter("(cost '(1))", /error: the function LENGHT is undefined/);
    await visit.page.click(`${LOG} button`);
    await visit.shows('.cm-lineNumbers .cm-activeLineGutter', /^3$/);

    await visit.write(`"😀" ${indented.replaceAll('\n', '')}`);
    await visit.shows('.cm-lintRange', /^lenght$/);
    await visit.press('1 warning');
    await visit.shows('.cm-panel-lint', /did you mean LENGTH/);
    await visit.page.click('.cm-panel-lint .cm-diagnosticAction');
    assert.match(await visit.editorText(), /\(length board\)/);

    await visit.write('1\n\n(list 1\n  (car 5))');
    await visit.press('Clear');
    await visit.press('Run form');
    await visit.prints(/5 is not a list/);
    await visit.page.click(`${LOG} button`);
    await visit.shows('.cm-lineNumbers .cm-activeLineGutter', /^4$/);
});

visiting('the board is moved, solved and watched', async (open) => {
    const visit = await open();
    await visit.press('4');
    await visit.press('6'); // it is not beside the blank
    await visit.page.focus('#board');
    await visit.page.keyboard.press('ArrowDown');
    assert.equal(await visit.text('#board-list'), "'(6 3 1 5 0 8 7 2 4)");
    await visit.press('Watch the search');
    const frame = await (await visit.page.waitForSelector('#picture iframe'))?.contentFrame();
    await frame?.waitForSelector('#slider');
    await visit.press('Board');
    await visit.press('Solve');
    await visit.shows('#board-list', /^'\(0 1 2 3 4 5 6 7 8\)$/);
    await visit.page.focus('#solution-step');
    await visit.page.keyboard.press('Home');
    assert.equal(await visit.text('#board-list'), "'(6 3 1 5 0 8 7 2 4)");
    await visit.page.select('#board-size', '4');
    assert.equal((await visit.text('#board-list')).split(' ').length, 16);
});

visiting('a picture can reach neither the page nor its storage', async (open) => {
    const visit = await open();
    const script = `for (const f of [() => parent.document, () => localStorage])
                      try { f(); document.write('open ') } catch { document.write('shut ') }`;
    const writing = (name: string, text: string) =>
        `(with-open-file (s "${name}" :direction :output) (princ "${text}" s) :written)`;
    await visit.enter(writing('a.html', `<body><script>${script}</script>`), /^:WRITTEN$/m);
    const frame = await (await visit.page.waitForSelector('#picture iframe'))?.contentFrame();
    await frame?.waitForFunction(() => document.body.innerText.trim() === 'shut shut');
    await visit.enter('(draw-solution "s.svg" \'(1 0 2 3))', /^"s.svg"$/m);
    await visit.page.waitForFunction(() => document.images.item(1)?.naturalWidth);
    assert.equal(await visit.page.$('#picture svg'), null);
});

visiting('each example of the tutorial prints what the tutorial says', async (open) => {
    const visit = await open();
    await visit.startFrom('Tutorial');
    await runExamples(visit);
    const printed = await visit.enter(':finished', /^:FINISHED$/m);
    const lines = [...readFileSync('docs/tutorial.md', 'utf8').matchAll(/^;>> (.+)$/gm)];
    assert.ok(lines.length > 20);
    for (const [, line = ''] of lines) assert.ok(printed.includes(line), line);
    assert.doesNotMatch(printed, /error:/);
    await visit.page.waitForSelector('#picture iframe');
    await visit.press('Board'); // the transcript gets wider, and must keep its end in view
    await visit.page.waitForFunction(() => {
        const log = document.querySelector('[role="log"]');
        return log && log.scrollHeight - log.scrollTop - log.clientHeight < 2;
    });
});

visiting('the manual brings the files that its examples load', async (open) => {
    const visit = await open();
    await visit.press('Tutorial');
    await visit.page.select('#manual-page', 'pictures');
    await runExamples(visit);
    assert.doesNotMatch(await visit.enter(':finished', /^:FINISHED$/m), /error:/);
    assert.match((await visit.stored('examples/route.lisp')) ?? '', /Romania/);
});

visiting('the IDA* homework fails until it is done', async (open) => {
    const visit = await open();
    await visit.startFrom('IDA* (CS161)');
    await visit.press('Test');
    await visit.prints(/^0 passed, 12 failed$/m);
    await visit.shows('.verdict', /✗/);
    await visit.press('Check solver');
    await visit.prints(/^Wrong on[^]*TO-DO[^]*^NIL$/m);

    const checks = (await visit.stored('ida-homework.lisp'))?.match(/^.*\) +;=>.*$/gm) ?? [];
    const solution = readFileSync('examples/cs161-plain.lisp', 'utf8');
    await visit.write(solution.replace(/^([(*].*)?;=>.*\n/gm, '') + checks.join('\n'));
    await visit.press('Clear');
    await visit.press('Test');
    await visit.prints(/^12 passed, 0 failed$/m);
    await visit.press('Check solver');
    await visit.prints(/^T$/m);
});

visiting('Check solver takes the A* exercise too', async (open) => {
    const visit = await open();
    await visit.startFrom('astar-plain.lisp');
    await visit.press('Check solver');
    await visit.prints(/^T$/m);
});

visiting('a narrow window needs no scrolling sideways', async (open) => {
    const visit = await open();
    await visit.page.setViewport({ width: 360, height: 740 });
    for (const name of ['Board', 'Pictures', 'Tutorial', 'Licences']) {
        await visit.press(name);
        assert.ok((await visit.page.evaluate(() => document.body.scrollWidth)) <= 360, name);
    }
    await visit.shows('#manual summary', /Boehm GC[^]*GMP[^]*@codemirror\/view/);
});
