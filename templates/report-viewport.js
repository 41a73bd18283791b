/** Pans and zooms an SVG by its viewBox, for a mouse, fingers and keys. */
class Viewport {
  static GREATEST_SCALE = 3;
  static READABLE_SCALE = 1.2;
  static TAP_DISTANCE = 6;

  constructor(frame, onTap) {
    this.frame = frame;
    this.svg = frame.querySelector("svg");
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    this.whole = new DOMRect(x, y, width, height);
    this.pointers = new Map();
    this.fit();
    new ResizeObserver(() => (this.isFitted ? this.fit() : this.draw())).observe(frame);
    frame.addEventListener("pointerdown", (event) => this.grab(event));
    frame.addEventListener("pointermove", (event) => this.drag(event));
    frame.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    frame.addEventListener("pointerup", (event) => {
      const isTap = this.pointers.delete(event.pointerId) && this.travel < Viewport.TAP_DISTANCE;
      if (isTap) onTap(document.elementFromPoint(event.clientX, event.clientY));
    });
    frame.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  fit() {
    this.show(this.whole, Viewport.READABLE_SCALE);
    this.isFitted = true;
  }

  /** Centres a box, as large as it fits, up to a scale. */
  show(box, greatestScale) {
    this.x = box.x + box.width / 2;
    this.y = box.y + box.height / 2;
    this.scale = Math.min(greatestScale, this.scaleToFit(box));
    this.draw();
  }

  scaleToFit(box) {
    return Math.min(this.frame.clientWidth / box.width, this.frame.clientHeight / box.height) || 1;
  }

  /** By screen pixels. */
  pan(right, down) {
    this.x += right / this.scale;
    this.y += down / this.scale;
    this.draw();
  }

  /** The point of the screen that is given, or else the middle, stays where it is. */
  zoom(factor, fixed) {
    const frame = this.frame.getBoundingClientRect();
    const right = fixed ? fixed.x - frame.x - frame.width / 2 : 0;
    const down = fixed ? fixed.y - frame.y - frame.height / 2 : 0;
    const least = 0.8 * Math.min(1, this.scaleToFit(this.whole));
    const scale = clamp(this.scale * factor, least, Viewport.GREATEST_SCALE);
    const growth = scale / this.scale - 1;
    this.scale = scale;
    this.pan(right * growth, down * growth);
  }

  /** Returns whether the key means anything here. */
  press(key) {
    const action = {
      ArrowLeft: () => this.pan(-80, 0),
      ArrowRight: () => this.pan(80, 0),
      ArrowUp: () => this.pan(0, -80),
      ArrowDown: () => this.pan(0, 80),
      "+": () => this.zoom(1.5),
      "=": () => this.zoom(1.5),
      "-": () => this.zoom(1 / 1.5),
      0: () => this.fit(),
    }[key];
    action?.();
    return Boolean(action);
  }

  grab(event) {
    if (event.button !== 0) return;
    this.frame.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    this.travel = this.pointers.size > 1 ? Infinity : 0;
  }

  drag(event) {
    const from = this.pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.clientX, y: event.clientY };
    const other = [...this.pointers.values()].find((point) => point !== from);
    this.pointers.set(event.pointerId, to);
    this.travel += distance(from, to);
    if (other) this.zoom(distance(to, other) / Math.max(1, distance(from, other)), other);
    else this.pan(from.x - to.x, from.y - to.y);
  }

  wheel(event) {
    // Until the map is clicked the wheel scrolls the page. A touchpad's pinch comes with Ctrl.
    if (!event.ctrlKey && document.activeElement !== this.frame) return;
    event.preventDefault();
    const factor = Math.exp(-clamp(event.deltaY, -30, 30) / 120);
    this.zoom(factor, { x: event.clientX, y: event.clientY });
  }

  draw() {
    const width = this.frame.clientWidth / this.scale;
    const height = this.frame.clientHeight / this.scale;
    this.x = clamp(this.x, this.whole.left, this.whole.right);
    this.y = clamp(this.y, this.whole.top, this.whole.bottom);
    this.isFitted = false;
    const box = [this.x - width / 2, this.y - height / 2, width, height];
    this.svg.setAttribute("viewBox", box.join(" "));
  }
}

function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}

function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
