// The ticks and crosses that Test leaves beside the checks. The next edit clears them.
import { RangeSet, StateEffect, StateField } from '@codemirror/state';
import { gutter, GutterMarker } from '@codemirror/view';

import type { Mark } from '../lisp/requests';
import { make } from '../support/elements';

const SIGNS = { pass: '✓', fail: '✗', skip: '–' };
const TITLES = { pass: 'passed', fail: 'failed', skip: 'left out' };

class VerdictMarker extends GutterMarker {
    constructor(private readonly verdict: Mark['verdict']) {
        super();
    }

    toDOM(): Node {
        const { verdict } = this;
        const properties = { className: `verdict ${verdict}`, title: TITLES[verdict] };
        return make('span', properties, SIGNS[verdict]);
    }
}

export const setMarks = StateEffect.define<Mark[]>();

export const testMarks = StateField.define<RangeSet<GutterMarker>>({
    create: () => RangeSet.of([]),
    update(markers, { effects, docChanged, newDoc }) {
        const marks = effects.find((effect): effect is StateEffect<Mark[]> => effect.is(setMarks));
        if (!marks) return docChanged ? RangeSet.of([]) : markers;
        const place = ({ line, verdict }: Mark) =>
            new VerdictMarker(verdict).range(newDoc.line(line).from);
        return RangeSet.of(marks.value.map(place), true);
    },
    provide: (field) => gutter({ markers: (view) => view.state.field(field) }),
});
