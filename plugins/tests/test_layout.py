"""Today's header against each frozen one: what a compiled plugin relies on has not moved.

The frozen example calls only some of the host's functions. This covers every field and constant.
"""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
COMPILER = sys.argv[1:]
# The changelog has an upgrade step for each of these.
REMOVED = re.compile(r"\b(regexp_match|loosen_obstacle|CT_NO|CT_UNSURE|CT_YES)\b")


def expressions(header):
    """C expressions for the place and size of each field, and for each enumerator."""
    code = re.sub(r"/\*.*?\*/", "", header, flags=re.DOTALL)
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", code, re.DOTALL):
        for member in body.split(";"):
            function = re.search(r"\(\*(\w+)\)\(", member)
            fields = [function[1]] if function else re.findall(r"(\w+)(?:\[\w+\])?(?:,|$)", member)
            for field in fields:
                yield f"offsetof({name}, {field})"
                yield f"sizeof((({name} *)0)->{field})"
    for body in re.findall(r"\benum\b[^{;]*\{(.*?)\}", code, re.DOTALL):
        yield from re.findall(r"CT_\w+", body)


def evaluate(wanted, include):
    lines = [f'printf("%s = %zu\\n", "{each}", (size_t){each});' for each in wanted]
    source = ["#include <crdtrim/plugin.h>", "#include <stdio.h>", "int main(void) {", *lines, "}"]
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch) / "layout"
        command = [*COMPILER, "-I", include, "-o", program, "-x", "c", "-"]
        subprocess.run(command, input="\n".join(source), text=True, check=True)
        return subprocess.run([program], capture_output=True, text=True, check=True).stdout


class Layout(unittest.TestCase):
    def test_fields_and_constants_are_where_they_were(self):
        versions = sorted(HERE.glob("abi[0-9]*"))
        self.assertTrue(versions)
        for frozen in versions:
            with self.subTest(frozen.name):
                released = expressions((frozen / "crdtrim/plugin.h").read_text())
                wanted = [each for each in released if not REMOVED.search(each)]
                for sample in ("offsetof(ct_host, fit)", "offsetof(ct_crd, kind)", "CT_DOCS"):
                    self.assertIn(sample, wanted)
                today = evaluate(wanted, HERE.parent / "include")
                self.assertEqual(evaluate(wanted, frozen), today)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
