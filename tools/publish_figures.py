"""`publish_figures.py RESULTS PAGE` fills the page's tables from a run of the benchmarks."""

import re
import sys
from pathlib import Path

SCHEMES = ("falcon-512", "falcon-1024", "fn-dsa-pre1-512")
BACKENDS = ("avx512", "avx2")
OPERATIONS = {
    "sign": "Sign",
    "sign-prepared": "Sign, prepared",
    "sign-prepared-fixed": "Sign, prepared, fixed point",
    "sign-batch": "Sign, batch",
    "verify": "Verify",
    "verify-batch": "Verify, batch",
    "keygen": "Key generation",
}


def figures(results: Path) -> dict[str, str]:
    lines = [line for path in results.glob("*.tsv") for line in path.read_text().splitlines()]
    return dict(line.split("\t")[:2] for line in lines if "\t" in line)


def microseconds(text: str) -> str:
    return f"{float(text):,.{int(float(text) < 100)}f}"


def operations_table(found: dict[str, str], machine: str) -> str:
    backends = [name for name in BACKENDS if f"{name}.{SCHEMES[0]}.sign" in found]
    lines = [
        f"Microseconds for one item, measured on {machine}.",
        "In parentheses is how many times faster that is than the baseline.",
        "",
        "| Scheme | Operation | Baseline | " + " | ".join(f"`{name}`" for name in backends) + " |",
        "|---|---|--:|" + "--:|" * len(backends),
    ]
    for scheme in SCHEMES:
        for i, (operation, title) in enumerate(OPERATIONS.items()):
            metrics = [f"{backend}.{scheme}.{operation}" for backend in backends]
            cells = [f"{microseconds(found[f'{m}.us'])} ({float(found[m]):.1f}×)" for m in metrics]
            baseline = microseconds(found[f"{metrics[0]}.baseline-us"])
            lines.append(
                "| " + " | ".join([f"`{scheme}`" * (i == 0), title, baseline, *cells]) + " |"
            )
    return "\n".join(lines) + "\n"


def main(results: Path, page: Path) -> None:
    schemes = (results / "schemes.md").read_text()
    (machine,) = re.findall(r"measured on (.*), with Tercel", schemes)
    tables = {"schemes": schemes, "operations": operations_table(figures(results), machine)}
    marked = re.compile(r"(<!-- (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    page.write_text(marked.sub(lambda m: m[1] + tables[m[2]] + m[3], page.read_text()))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
