import { element } from "./elements.js";
import type { Measurement } from "./worker.js";

function figureOf({ name, rates }: Measurement): Node {
  const figure = document.importNode(element<HTMLTemplateElement>("comparison").content, true);
  figure.querySelector("b")!.textContent = name;
  figure.querySelector("span")!.textContent = `${(rates[0] / rates[1]).toFixed(1)} times as fast`;
  rates.forEach((rate, i) => {
    figure.querySelectorAll("i")[i]!.style.width = `${(100 * rate) / Math.max(...rates)}%`;
    const digits = rate.toLocaleString("en", { maximumSignificantDigits: 3 });
    figure.querySelectorAll("data")[i]!.textContent = `${digits}/s`;
  });
  return figure;
}

export function setUpSpeed(): void {
  const [button, chart] = [element<HTMLButtonElement>("measure"), element("chart")];
  button.onclick = () => {
    const worker = new Worker("worker.js", { type: "module" });
    const end = () => {
      worker.terminate();
      Object.assign(button, { disabled: false, textContent: "Measure again" });
    };
    Object.assign(button, { disabled: true, textContent: "Measuring…" });
    chart.replaceChildren();
    worker.onmessage = ({ data }: MessageEvent<Measurement | null>) =>
      data ? chart.append(figureOf(data)) : end();
    worker.onerror = () => {
      chart.replaceChildren(
        Object.assign(document.createElement("p"), { textContent: "The measurement failed." }),
      );
      end();
    };
  };
}
