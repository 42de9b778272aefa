"""Fail if a link in a Markdown file, or a page that any file names, leads nowhere."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", prose(page), flags=re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links():
    found = subprocess.check_output(["git", "grep", "-lIE", r"\.md|\]\("], cwd=ROOT, text=True)
    for file in (ROOT / name for name in found.splitlines()):
        if file.suffix == ".md":
            for target in re.findall(r"\]\(([^):\s]+)\)", re.sub("`.*?`", "", prose(file))):
                path, _, anchor = target.partition("#")
                yield file, file.parent / path if path else file, anchor
        for path in re.findall(r"(?<![\w/])docs/[\w/-]+\.md", file.read_text()):
            yield file, ROOT / path, ""


broken = {
    f"{file.relative_to(ROOT)}: no {path.resolve().relative_to(ROOT)} {anchor}"
    for file, path, anchor in links()
    if not path.exists() or (anchor and anchor not in anchors(path))
}
sys.exit("\n".join(sorted(broken)) or None)
