"""Joins the HTML report's files into one page, and writes that as C: embed.py PAGE OUTPUT.

A line `@include NAME` stands for that file, and the line `@data` for the report's data.
"""

import re
import sys
from pathlib import Path


def assemble(page: Path) -> str:
    def included(line: re.Match[str]) -> str:
        return (page.parent / line[1]).read_text(encoding="utf-8")

    return re.sub(r"(?m)^@include (\S+)\n", included, page.read_text(encoding="utf-8"))


def c_array(name: str, text: str) -> str:
    data = text.encode() + b"\0"
    rows = (",".join(map(str, data[at : at + 24])) for at in range(0, len(data), 24))
    return f"const unsigned char {name}[] = {{\n" + ",\n".join(rows) + "};\n"


def main() -> None:
    page, output = map(Path, sys.argv[1:])
    before, after = assemble(page).split("@data\n")
    arrays = c_array("ct_page_before_data", before) + c_array("ct_page_after_data", after)
    output.write_text(arrays, encoding="utf-8")


if __name__ == "__main__":
    main()
