"""No command depends on the caller's `ulimit -s` for input within the limits."""

import json
import resource

from diffing import crd, version
from program import InFolder

DEPTH = 985


def nested(innermost):
    """Written as text, since Python's own stack is too small for it."""
    lists = '{"type":"array","description":"A list.","items":' * DEPTH
    schema = f'{lists}{{"type":"{innermost}"}}{"}" * DEPTH}'
    return json.dumps(crd(version("SPEC"))).replace('"SPEC"', schema).encode()


def with_small_stack():
    resource.setrlimit(resource.RLIMIT_STACK, (128 << 10, 128 << 10))


class SmallStack(InFolder):
    def test_each_command_answers_as_with_a_large_one(self):
        self.write("old.json", nested("string"))
        self.write("new.json", nested("integer"))
        for status, text, *args in (
            (1, "changes type from string to integer", "diff", "old.json", "new.json"),
            (1, "verify/changed", "verify", "old.json", "new.json"),
            (0, "Checked 1 CRD", "check", "old.json"),
            (0, "<html", "size", "--format=html", "old.json"),
            (0, "preserve-unknown-fields", "strip", "--docs", "--loosen=.", "old.json"),
            (0, '"items"', "fit", "--max-size=40000", "old.json"),
            (0, '"items"', "select", "--match=*", "old.json"),
        ):
            with self.subTest(args[0]):
                small = self.crdtrim(*args, status=status, preexec_fn=with_small_stack)
                self.assertIn(text, small[0].decode())
                self.assertEqual(small, self.crdtrim(*args, status=status))
