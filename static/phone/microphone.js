/** An audio worklet that posts the microphone's sound as 20 ms pieces of 16-bit samples at the call's rate. */

class Microphone extends AudioWorkletProcessor {
  constructor({ processorOptions: { rate } }) {
    super();
    this.step = sampleRate / rate;
    this.piece = new Int16Array(rate / 50);
    this.filled = 0;
    this.sum = 0;
    this.weight = 0;
  }

  // Each sample out is the mean of the samples that it spans, which keeps most high sounds from folding into speech.
  process([[samples = []]]) {
    for (const sample of samples) {
      let left = 1;
      while (this.weight + left >= this.step) {
        const taken = this.step - this.weight;
        this.put((this.sum + sample * taken) / this.step);
        left -= taken;
        this.sum = this.weight = 0;
      }
      this.sum += sample * left;
      this.weight += left;
    }
    return true;
  }

  put(sample) {
    this.piece[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
    if (this.filled < this.piece.length) return;
    this.port.postMessage(this.piece.slice().buffer);
    this.filled = 0;
  }
}

registerProcessor("microphone", Microphone);
