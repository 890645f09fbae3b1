// Going through the steps: the buttons, the slider and the clock.

import { byId } from './elements.js';
import { grouped } from './words.js';

/** The fewest milliseconds between two pictures. At a high speed, steps are skipped. */
const SHORTEST_PAUSE = 50;

export class Player {
    /**
     * @param {number} length The number of steps.
     * @param {() => void} show Is called when the step has changed.
     */
    constructor(length, show) {
        this.last = length - 1;
        this.show = show;
        this.step = 0;
        /** @type {number | undefined} */
        this.timer = undefined;
        this.slider = byId('slider', HTMLInputElement);
        this.speed = byId('speed', HTMLSelectElement);
        this.slider.max = String(this.last);
        this.slider.addEventListener('input', () => this.goTo(this.slider.valueAsNumber));
        this.showPosition();
    }

    showPosition() {
        const words = `Step ${grouped(this.step)} of ${grouped(this.last)}`;
        this.slider.value = String(this.step);
        this.slider.setAttribute('aria-valuetext', words);
        byId('position', HTMLElement).textContent = words;
        byId('play', HTMLElement).textContent = this.timer === undefined ? 'Play' : 'Pause';
        // A screen reader could not keep up with the playing.
        byId('narration', HTMLElement).ariaLive = this.timer === undefined ? 'polite' : 'off';
    }

    /** @param {number} step */
    moveTo(step) {
        this.step = Math.min(Math.max(step, 0), this.last);
        this.showPosition();
        this.show();
    }

    /**
     * Pauses at a step.
     * @param {number} step
     */
    goTo(step) {
        this.pause();
        this.moveTo(step);
    }

    pause() {
        clearTimeout(this.timer);
        this.timer = undefined;
        this.showPosition();
    }

    playOrPause() {
        if (this.timer !== undefined) this.pause();
        else this.playFrom(this.step === this.last ? 0 : this.step + 1);
    }

    /** @param {number} step */
    playFrom(step) {
        const perSecond = Number(this.speed.value);
        const pause = Math.max(SHORTEST_PAUSE, 1000 / perSecond);
        const next = step + Math.round((perSecond * pause) / 1000);
        this.timer = step < this.last ? setTimeout(() => this.playFrom(next), pause) : undefined;
        this.moveTo(step);
    }
}
