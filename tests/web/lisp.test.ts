// The Lisp tests, in the WebAssembly build; and what only that build can get wrong.
// A check that cannot hold there is left out by #-browser, and is counted as skipped.
import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { after, describe, it } from 'node:test';

import { launch } from './browser';
import { filesUnder, type Lisp, openLisp } from './lisp';

/** These hold many values in C's locals, while Lisp or the collector runs. */
const WITH_COLLECTION = /\/(lists|rationals|format|sequences|reader|conditions)\.standard\.lisp$/;

const files = filesUnder('tests/lisp', 'tests/boards', 'examples', 'src/web/starts');
const scripts = files.filter((name) => /^(tests\/lisp\/[^/]+|examples)\/[^/]+\.lisp$/.test(name));
const concurrency = availableParallelism();

const browser = await launch();
after(() => browser.close());
const lisp = await openLisp(browser, 'build/web/wasm', files);
const collecting = await openLisp(browser, 'build/web/collect', files);

function testScript(build: Lisp, script: string): void {
    void it(script, async (test) => {
        const { output, fault } = await build.test(script);
        assert.equal(fault, '', `${fault}\n${output}`);
        assert.match(output, /^\d+ passed, 0 failed/m);
        test.diagnostic(output.trim().split('\n').at(-1) ?? '');
    });
}

void describe('the Lisp tests', { concurrency }, () => {
    for (const script of scripts) testScript(lisp, script);
});

void describe('collecting at every chance', { concurrency }, () => {
    const chosen = scripts.filter((name) => WITH_COLLECTION.test(name));
    assert.ok(chosen.length >= 4, 'WITH_COLLECTION names scripts that are gone');
    for (const script of chosen) testScript(collecting, script);
});

// The engine's own stack must never be the first to fill, however the recursion passes through C.
void describe('too deep a recursion is a Lisp error', { concurrency }, () => {
    const nest = '(let ((x nil)) (dotimes (i 300000 x) (setq x (list x))))';
    const through = (call: string) => `(labels ((f (&rest r) r (list ${call}))) (f))`;
    const recursions = {
        calls: through('(f)'),
        map: through("(map 'vector #'f '(1))"),
        catch: through("(catch 'a (unwind-protect (map 'vector #'f '(1)) (list)))"),
        reduce: through("(funcall (identity #'reduce) #'f '(1 2))"),
        sort: through("(sort (list 1 2) #'f)"),
        maphash: `(let ((h (make-hash-table))) (setf (gethash 1 h) 1)
                    ${through("(funcall (identity #'maphash) #'f h)")})`,
        eval: "(progn (defun g () (list (eval '(g)))) (g))",
        macros: '(progn (defmacro m () (macroexpand \'(m))) (macroexpand \'(m)))',
        format: `(progn (defun h (&rest r) r (format nil "~/h/" 1)) (h))`,
        methods: `(progn (defstruct s)
                         (eval '(defmethod print-object ((x s) out) (list (prin1-to-string x))))
                         (prin1-to-string (funcall 'make-s)))`,
        equal: `(equal ${nest} ${nest})`,
        equalp: `(equalp ${nest} ${nest})`,
        copying: `(copy-tree ${nest})`,
        subst: `(subst 1 2 ${nest})`,
        printing: `(prin1-to-string ${nest})`,
        reading: '(read-from-string (make-string 300000 :initial-element #\\())',
        compiling: `(let ((x 1)) (dotimes (i 100000) (setq x (list 'list x)))
                      (funcall (eval (list 'lambda () x))))`,
    };
    for (const [name, form] of Object.entries(recursions)) {
        void it(name, async () => {
            const attempt = `(handler-case ${form} (storage-condition () :caught))`;
            const { output, fault } = await lisp.run('-e', `(loop repeat 3 collect ${attempt})`);
            assert.equal(fault, '', output);
            assert.match(output, /\(:CAUGHT :CAUGHT :CAUGHT\)\n$/);
        });
    }
});

void it('a stack overflow is reported in full, though printing it overflows too', async () => {
    const { output } = await lisp.run('-e', `(defstruct s)
        (defmethod print-object ((x s) out) (list (prin1-to-string x)))
        (defun f (x) (list (catch 'a (map 'vector #'f (list x)))))
        (f (make-s))`);
    assert.match(output, /error: stack overflow[^]*in \(F #<unprintable S>\)/);
});

void it('a full heap is a Lisp error', async () => {
    const filling = '(loop collect (make-array 100000))';
    const form = `(handler-case ${filling} (storage-condition () :caught))`;
    assert.equal((await lisp.run('-e', form)).output, ':CAUGHT\n');
});

void it('each assignment has checks that its empty functions all fail', async () => {
    for (const name of ['ida-homework', 'astar-homework']) {
        const { output } = await lisp.test(`src/web/starts/${name}.lisp`);
        assert.match(output, /^0 passed, 1\d failed$/m);
    }
});
